// How a host controls WGSL's extensions, and what it sees of them.
#include <gmock/gmock.h>

#include "api/samples.h"
#include "refract/refract.h"

namespace refract {
namespace {

using testing::HasSubstr;

constexpr Source kUnsized = {Language::kWgsl, "a.wgsl", R"(
  @group(1) @binding(2) var maps: binding_array<texture_2d<f32>>;
  @group(0) @binding(0) var maps_1: texture_2d<f32>;
  @fragment fn main() -> @location(0) vec4f {
    return textureLoad(maps[0], vec2(0), 0) + textureLoad(maps_1, vec2(0), 0);
  })"};

TEST(WgslExtensions, ReflectsEveryElementOfABindingArray) {
  const Result result = Compile(kUnsized, {.extensions = {{"wgpu_binding_array"}},
                                           .binding_array_sizes = {{{1, 2}, 9}, {{1, 2}, 2}}});
  ASSERT_TRUE(result.ok()) << Messages(result);
  const std::vector<Resource>& resources = result.reflection.entry_points.at(0).resources;
  ASSERT_EQ(resources.size(), 3U);
  EXPECT_EQ(resources[1].name, "maps_0");
  EXPECT_EQ(resources[2].name, "maps_1_");
  EXPECT_EQ(resources[2].binding, (Binding{1, 2}));
  EXPECT_EQ(resources[2].part.value().element, 1U);
  EXPECT_EQ(resources[2].part.value().array_size, 2U);
}

TEST(WgslExtensions, AProgramFollowsEachCompilesChoices) {
  Options options = {.extensions = {{"wgpu_binding_array"}}};
  const Program program(kUnsized, options);
  ASSERT_TRUE(program.parsed().ok());
  EXPECT_THAT(Messages(program.Compile(options)), HasSubstr("'maps' needs a size"));
  options.binding_array_sizes = {{{1, 2}, 4}};
  EXPECT_TRUE(program.Compile(options).ok());
  options.extensions.push_back({"wgpu_binding_array", false});
  EXPECT_EQ(program.Compile(options).status, Status::kRejected);
}

TEST(WgslExtensions, CanBeChosenFromC) {
  const auto compile = [](const char* name, bool is_on) {
    refract_options* options = refract_options_create();
    refract_options_set_extension(options, name, is_on);
    refract_options_set_binding_array_size(options, {1, 2}, 4);
    const refract_source source = {REFRACT_LANGUAGE_WGSL, "a.wgsl", kUnsized.text.data(),
                                   kUnsized.text.size()};
    refract_result* result = refract_compile(&source, 1, options);
    refract_options_destroy(options);
    const uint32_t status = result->status;
    refract_result_destroy(result);
    return status;
  };
  EXPECT_EQ(compile("wgpu_binding_array", true), REFRACT_STATUS_OK);
  EXPECT_EQ(compile("wgpu_binding_array", false), REFRACT_STATUS_REJECTED);
  EXPECT_EQ(compile("binding_arrays", true), REFRACT_STATUS_INVALID_OPTIONS);
  EXPECT_EQ(compile(nullptr, true), REFRACT_STATUS_INVALID_OPTIONS);
}

std::string MessagesForAtomics(const std::string& body, const Options& options) {
  const std::string text =
      "enable wgpu_int64; @group(0) @binding(0) var<storage, read_write> a: atomic<u64>;"
      "var<workgroup> w: atomic<u64>;" +
      std::string(body.starts_with("discard") ? "@fragment" : "@compute @workgroup_size(1)") +
      " fn main() { " + body + " }";
  return Messages(Compile({Language::kWgsl, "a.wgsl", text}, options));
}

TEST(WgslExtensions, MslHasOnlySomeWideAtomics) {
  const Options msl = {.target = Target::kMsl, .msl_version = 240};
  EXPECT_EQ(MessagesForAtomics("atomicMax(&a, 1);", msl), "");
  EXPECT_EQ(MessagesForAtomics("discard; atomicMin(&a, 1);", msl), "");
  EXPECT_THAT(MessagesForAtomics("atomicMax(&a, 1);", {.target = Target::kMsl}),
              HasSubstr("needs MSL 2.4"));
  for (const char* body :
       {"atomicAdd(&a, 1);", "atomicMax(&a, atomicMin(&a, 1));", "atomicMax(&w, 1);"}) {
    EXPECT_THAT(MessagesForAtomics(body, msl), HasSubstr("int64_atomics")) << body;
  }
}

TEST(WgslExtensions, WgslOutputHasOnlySomeWideAtomics) {
  const Options wgsl = {.target = Target::kWgsl};
  EXPECT_EQ(MessagesForAtomics("atomicMax(&a, 1);", wgsl), "");
  EXPECT_THAT(MessagesForAtomics("atomicMax(&a, atomicMin(&a, 1));", wgsl), HasSubstr("no result"));
  EXPECT_THAT(MessagesForAtomics("atomicMax(&w, 1);", wgsl), HasSubstr("in workgroup memory"));
}

}  // namespace
}  // namespace refract
