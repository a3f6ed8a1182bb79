// What a host relies on in WGSL output. test/run/wgsl_output has goldens, and executes them.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "refract/compiler.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Result ToWgsl(std::string_view text, Options options = {}, std::string_view name = "a.wgsl") {
  options.target = Target::kWgsl;
  options.validate = true;
  return Compile({Language::kWgsl, name, text}, options);
}

std::string CodeOf(std::string_view text, const Options& options = {}) {
  const Result result = ToWgsl(text, options);
  for (const Diagnostic& diagnostic : result.diagnostics) ADD_FAILURE() << Format(diagnostic);
  return result.code;
}

constexpr std::string_view kOverrides = R"(
    @id(7) override size = 4u;
    override step: f32;
    override twice = size * 2;
    override unused = 1;
    var<workgroup> tile: array<f32, twice + 1>;
    @compute @workgroup_size(size) fn main() {
      tile[1] = select(step, -step, all(vec2((size < 3), twice > 9)));
    })";

TEST(WgslWriter, BakesOverridesByDefault) {
  EXPECT_THAT(CodeOf(kOverrides, {.overrides = {{"step", 0.5}}}),
              AllOf(Not(HasSubstr("override")), HasSubstr("array<f32, 9>"),
                    HasSubstr("@workgroup_size(4)"), HasSubstr("tile[1] = 0.5f;")));
}

TEST(WgslWriter, KeepsOverridesUnderTheirNames) {
  EXPECT_THAT(CodeOf(kOverrides, {.keep_overrides = true}),
              AllOf(HasSubstr("@id(7) override size: u32 = 4u;"), HasSubstr("override step: f32;"),
                    HasSubstr("override twice: u32 = size * 2u;"), HasSubstr("override unused"),
                    HasSubstr("array<f32, (twice + 1u)>"), HasSubstr("@workgroup_size(size)")));
  EXPECT_THAT(
      CodeOf(kOverrides, {.overrides = {{"size", 2}}, .keep_overrides = true, .strip = true}),
      AllOf(Not(HasSubstr("override size")), HasSubstr("override twice:u32=4u;")));
}

TEST(WgslWriter, RenamesAnEntryPointOnlyIfItHidesWhatTheOutputNeeds) {
  const Result result = ToWgsl(R"(
      @group(0) @binding(0) var<storage, read_write> x: f32;
      @compute @workgroup_size(1) fn trunc() { x = modf(x).whole; }
      @compute @workgroup_size(1) fn mix() {}
      @compute @workgroup_size(1) fn größe() {})");
  ASSERT_TRUE(result.ok());
  EXPECT_EQ(result.reflection.entry_points.at(0).target_name, "trunc_");
  EXPECT_EQ(result.reflection.entry_points.at(1).target_name, "mix");
  EXPECT_EQ(result.reflection.entry_points.at(2).target_name, "größe");
  EXPECT_THAT(result.code,
              AllOf(HasSubstr("fn trunc_("), HasSubstr("fn mix("), HasSubstr("fn größe(")));
}

TEST(WgslWriter, RefusesAnOverrideThatCannotKeepItsName) {
  const Result result = ToWgsl(R"(
      override trunc = 1.5;
      @group(0) @binding(0) var<storage, read_write> x: f32;
      @compute @workgroup_size(1) fn main() { x = modf(x * trunc).whole; })",
                               {.keep_overrides = true});
  ASSERT_FALSE(result.ok());
  EXPECT_THAT(Format(result.diagnostics.at(0)),
              HasSubstr("a.wgsl:2:16: error: the override 'trunc'"));
}

TEST(WgslWriter, EnablesOnlyWhatTheCodeNeeds) {
  constexpr std::string_view kSource = R"(
      enable f16; enable subgroups;
      @group(0) @binding(0) var<uniform> weights: array<f32, 2>;
      @group(0) @binding(1) var<storage, read_write> x: f32;
      @compute @workgroup_size(1) fn halves() { x = f32(f16(x) * 0.1h); }
      @compute @workgroup_size(1) fn sums() { x = subgroupAdd(weights[1]); })";
  EXPECT_THAT(
      CodeOf(kSource, {.entry_point = "halves"}),
      AllOf(HasSubstr("enable f16;"), Not(HasSubstr("subgroup")), HasSubstr("0.0999755859375h")));
  EXPECT_THAT(CodeOf(kSource, {.entry_point = "sums"}),
              AllOf(Not(HasSubstr("f16")), HasSubstr("enable subgroups;"),
                    HasSubstr("requires uniform_buffer_standard_layout;")));
}

TEST(WgslWriter, ALongFileNameStaysInItsComment) {
  std::string name = "a\n";
  for (int count = 0; count < 20; ++count) name += "folder, name/ ";
  const Result result =
      ToWgsl("var<private> x: i32; @fragment fn main() { x++; }", {.source_lines = true}, name);
  ASSERT_TRUE(result.ok());
  EXPECT_THAT(result.code, HasSubstr("\n// line 1 \"a\\012folder"));
}

}  // namespace
}  // namespace refract
