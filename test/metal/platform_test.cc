// Each system's limits, at and just past the figures in Apple's feature set tables.
#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <string_view>

#include "base/concat.h"
#include "refract/compiler.h"
#include "support/messages.h"

namespace refract {
namespace {

using enum MetalPlatform;
using testing::HasSubstr;
using Shader = std::function<std::string(int count)>;

Result CompileFor(MetalPlatform platform, const std::string& text, Options options = {}) {
  options.target = Target::kMsl;
  options.metal_platform = platform;
  return Compile({Language::kWgsl, "test", text}, options);
}

void ExpectLimit(MetalPlatform platform, const Shader& shader, int limit, std::string_view what,
                 const Options& options = {}) {
  EXPECT_EQ(Messages(CompileFor(platform, shader(limit), options)), "");
  EXPECT_THAT(Messages(CompileFor(platform, shader(limit + 1), options)),
              HasSubstr(Concat(what, ", and ", platform == kIos ? "iOS" : "macOS", " allows ")));
  EXPECT_EQ(Messages(CompileFor(kUnnamed, shader(limit + 1), options)), "");
}

Shader WithResources(std::string_view space, std::string_view type) {
  return [=](int count) {
    std::string declarations, uses;
    for (int index = 0; index < count; ++index) {
      Append(declarations, "@group(0) @binding(", index, ") var", space, " r", index, ": ", type,
             ';');
      Append(uses, "_ = r", index, ';');
    }
    return Concat(declarations, "@compute @workgroup_size(1) fn f() {", uses, '}');
  };
}

Shader WithInputs(std::string_view type) {
  return [=](int count) {
    std::string members;
    for (int index = 0; index < count; ++index) {
      Append(members, "@location(", index, ") v", index, ": ", type, ',');
    }
    return Concat("struct In {", members, "} @group(0) @binding(0) var<storage, read_write> o: In;",
                  "@fragment fn f(given: In) { o = given; }");
  };
}

TEST(MetalPlatform, IsReflected) {
  const std::string text = WithResources("", "sampler")(1);
  EXPECT_EQ(CompileFor(kUnnamed, text).reflection.msl.platform, kUnnamed);
  EXPECT_THAT(ToJson(CompileFor(kMacOs, text).reflection, Target::kMsl),
              HasSubstr(R"("platform": "macos")"));
  EXPECT_THAT(ToJson(CompileFor(kIos, text).reflection, Target::kMsl),
              HasSubstr(R"("platform": "ios")"));
}

TEST(MetalPlatform, LimitsSlots) {
  const Shader uniforms = WithResources("<uniform>", "u32");
  ExpectLimit(kMacOs, uniforms, 14, "15 buffers in the constant space");
  EXPECT_TRUE(CompileFor(kIos, uniforms(31)).ok());

  const Shader textures = WithResources("", "texture_2d<f32>");
  ExpectLimit(kIos, textures, 96, "97 texture slots");
  EXPECT_TRUE(CompileFor(kMacOs, textures(128)).ok());
  EXPECT_THAT(Messages(CompileFor(kIos, textures(1), {.bindings = {{{0, 0}, {0, 96}}}})),
              HasSubstr("97 texture slots"));
}

TEST(MetalPlatform, LimitsOnlySamplersInArgumentBuffers) {
  const Options grouped = {.msl_argument_buffers = true};
  const Shader samplers = WithResources("", "sampler");
  ExpectLimit(kIos, samplers, 128, "129 samplers in argument buffers", grouped);
  ExpectLimit(kMacOs, samplers, 996, "997 samplers in argument buffers", grouped);
  EXPECT_TRUE(CompileFor(kMacOs, WithResources("<uniform>", "u32")(40), grouped).ok());
  EXPECT_TRUE(CompileFor(kIos, WithResources("", "texture_2d<f32>")(200), grouped).ok());
}

TEST(MetalPlatform, LimitsFragmentInputs) {
  ExpectLimit(kMacOs, WithInputs("f32"), 32, "33 inputs");
  ExpectLimit(kMacOs, WithInputs("vec4f"), 31, "128 components of inputs");
  ExpectLimit(kIos, WithInputs("f32"), 124, "125 components of inputs");
}

TEST(MetalPlatform, LimitsThreadgroups) {
  const Shader rows = [](int count) {
    return Concat("@compute @workgroup_size(32, ", count, ") fn f() {}");
  };
  const Shader words = [](int count) {
    return Concat("var<workgroup> tile: array<u32, ", count, ">;",
                  "@compute @workgroup_size(1) fn f() { tile[0] = 1; }");
  };
  for (const MetalPlatform platform : {kMacOs, kIos}) {
    ExpectLimit(platform, rows, 32, "1056 threads in a threadgroup");
    ExpectLimit(platform, words, 8192, "32772 bytes of threadgroup memory");
  }
}

}  // namespace
}  // namespace refract
