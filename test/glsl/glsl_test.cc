// What GLSL output tells a host, and what it refuses. The files in programs/ execute the output.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "refract/compiler.h"

namespace refract {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result ToGlsl(std::string_view text, Options options) {
  options.target = Target::kGlsl;
  return Compile({Language::kWgsl, "a.wgsl", text}, options);
}

// Each uniform as "NAME INDEX", followed by the names of its texture and its sampler.
std::vector<std::string> UniformsOf(const Result& result) {
  std::vector<std::string> lines;
  for (const GlslUniform& uniform : result.reflection.glsl.uniforms) {
    std::string& line = lines.emplace_back(Concat(uniform.name, ' ', uniform.slot.index));
    for (const auto& resource : {uniform.texture, uniform.sampler}) {
      if (resource) Append(line, ' ', result.reflection.entry_points[0].resources[*resource].name);
    }
  }
  return lines;
}

constexpr std::string_view kStages = R"(
@group(0) @binding(0) var map: texture_2d<f32>;
@group(0) @binding(1) var fine: sampler;
@group(0) @binding(2) var rough: sampler;
@group(3) @binding(7) var<uniform> at: vec2f;
fn both() -> vec4f {
  return textureSampleLevel(map, fine, at, 0) + textureSampleLevel(map, rough, at, 0);
}
@vertex fn place() -> @builtin(position) vec4f { return both(); }
@fragment fn paint() -> @location(0) vec4f { return both(); }
)";

TEST(GlslReflection, GivesTheStagesDifferentNamesAndNumbers) {
  EXPECT_THAT(UniformsOf(ToGlsl(kStages, {.entry_point = "place"})),
              ElementsAre("rf_vertex_map_fine 1 map fine", "rf_vertex_map_rough 3 map rough",
                          "rf_vertex_at 1"));
  EXPECT_THAT(UniformsOf(ToGlsl(kStages, {.entry_point = "paint"})),
              ElementsAre("map_fine 0 map fine", "map_rough 2 map rough", "rf_fragment_at 0"));
}

TEST(GlslReflection, FollowsRemaps) {
  const Result result =
      ToGlsl(kStages, {.entry_point = "paint", .bindings = {{{0, 0}, {0, 5}}, {{3, 7}, {0, 9}}}});
  EXPECT_THAT(UniformsOf(result),
              ElementsAre("map_fine 5 map fine", "map_rough 0 map rough", "rf_fragment_at 9"));
  EXPECT_THAT(result.code, HasSubstr("layout(std140, binding = 9) uniform rf_fragment_at"));
}

TEST(GlslReflection, NamesTheVersionAndItsExtensions) {
  constexpr std::string_view kText =
      "@fragment fn f(@builtin(sample_index) i: u32) -> @location(0) u32 { return i; }";
  const Result es = ToGlsl(kText, {.validate = true});
  EXPECT_EQ(es.target_version, 310);
  EXPECT_EQ(es.reflection.entry_points.at(0).target_name, "main");
  EXPECT_THAT(es.reflection.glsl.extensions, ElementsAre("GL_OES_sample_variables"));

  const Result desktop = ToGlsl(kText, {.validate = true, .glsl_version = GlslVersion::k450});
  EXPECT_EQ(desktop.target_version, 450);
  EXPECT_THAT(desktop.reflection.glsl.extensions, ElementsAre());
}

// The error must be on the source's second line.
void ExpectRefusal(std::string_view text, GlslVersion version, DiagnosticCode code,
                   const std::string& message) {
  const Result result = ToGlsl(text, {.glsl_version = version});
  ASSERT_EQ(result.diagnostics.size(), 1) << text;
  EXPECT_EQ(result.diagnostics[0].code, code) << text;
  EXPECT_EQ(result.diagnostics[0].line, 2) << text;
  EXPECT_THAT(result.diagnostics[0].message, HasSubstr(message));
}

TEST(GlslErrors, SayWhatAVersionLacks) {
  const std::pair<std::string_view, std::string> oldest[] = {
      {"\n@compute @workgroup_size(1) fn f() {}", "compute shaders"},
      {"@fragment fn f() { b = 1; }\n@group(0) @binding(0) var<storage, read_write> b: u32;",
       "storage buffers"},
      {"@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;"
       "@fragment fn f() -> @location(0) vec4f {\nreturn textureGather(0, t, s, vec2f()); }",
       "textureGather"},
  };
  for (const auto& [text, what] : oldest) {
    ExpectRefusal(text, GlslVersion::k300Es, DiagnosticCode::kTargetVersion,
                  "ES 3.00 lacks " + what);
  }
}

TEST(GlslVersions, DefaultToTheDesktopOnlyWhereEsNeedsARareExtension) {
  const std::tuple<std::string_view, std::string, std::string> cases[] = {
      {"@fragment fn f() { textureStore(t, 0, vec4f()); }\n"
       "@group(0) @binding(0) var t: texture_storage_1d<rg32float, write>;",
       "rg32float", "GL_NV_image_formats"},
      {"enable clip_distances; struct Out { @builtin(position) at: vec4f,\n"
       "@builtin(clip_distances) to: array<f32, 1> } @vertex fn f() -> Out { return Out(); }",
       "clip distances", "GL_EXT_clip_cull_distance"},
  };
  for (const auto& [text, what, extension] : cases) {
    const Result chosen = ToGlsl(text, {.validate = true});
    EXPECT_EQ(chosen.target_version, 450);
    ASSERT_EQ(chosen.diagnostics.size(), 1) << text;
    EXPECT_EQ(chosen.diagnostics[0].severity, Severity::kWarning);
    EXPECT_EQ(chosen.diagnostics[0].line, 2);
    EXPECT_THAT(chosen.diagnostics[0].message, HasSubstr(what));

    const Result es = ToGlsl(text, {.glsl_version = GlslVersion::k310Es});
    EXPECT_EQ(es.target_version, 310);
    EXPECT_THAT(es.reflection.glsl.extensions, ElementsAre(extension));
    EXPECT_EQ(es.diagnostics.size(), 0);
  }
}

TEST(GlslErrors, RefuseWhatNoVersionTakes) {
  ExpectRefusal("@fragment fn f() {}\n@fragment fn g() {}", GlslVersion::k450,
                DiagnosticCode::kMissingEntryPoint, "choose one of 'f', 'g'");
  ExpectRefusal(
      "enable subgroups; @fragment fn f() -> @location(0) u32 {\nreturn subgroupAdd(1u); }",
      GlslVersion::k450, DiagnosticCode::kMissingFeature, "subgroups");
}

}  // namespace
}  // namespace refract
