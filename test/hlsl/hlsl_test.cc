// What test/run cannot show by running HLSL: reflection, refusals, and DXC's verdict on the DXIL.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <tuple>

#include "platform/files.h"
#include "platform/process.h"
#include "refract/compiler.h"

namespace refract {
namespace {

using testing::HasSubstr;
using Kind = Slot::Kind;

Result ToHlsl(std::string_view wgsl, Options options = {}) {
  options.target = Target::kHlsl;
  return Compile({Language::kWgsl, "a.wgsl", wgsl}, options);
}

auto PartsOf(Slot slot) { return std::tuple(slot.kind, slot.set, slot.index, slot.offset); }

constexpr std::string_view kHalves = R"(enable f16;
@group(0) @binding(0) var<storage, read_write> h: f16;
@compute @workgroup_size(1) fn f() {
  h *= 2;
})";

TEST(Hlsl, ReflectsTheLowestModelThatWillDo) {
  const Result plain = ToHlsl("@compute @workgroup_size(1) fn f() {}", {.shader_model = 66});
  EXPECT_EQ(plain.reflection.hlsl.shader_model, 60U);
  EXPECT_FALSE(plain.reflection.hlsl.has_16bit_types);
  const Result halves = ToHlsl(kHalves);
  EXPECT_EQ(halves.target_version, 620U);
  EXPECT_THAT(ToJson(halves.reflection, Target::kHlsl), HasSubstr("\"has_16bit_types\": true"));
}

TEST(Hlsl, LocatesWhatTheModelLacks) {
  const Result result = ToHlsl(kHalves, {.shader_model = 61});
  ASSERT_EQ(result.diagnostics.size(), 1U);
  EXPECT_EQ(result.diagnostics[0].code, DiagnosticCode::kTargetVersion);
  EXPECT_EQ(result.diagnostics[0].message, "a 16-bit type needs shader model 6.2");
  EXPECT_EQ(result.diagnostics[0].line, 4U);
}

TEST(Hlsl, RefusesWhatIsPastTheLimitsOfDirect3d) {
  for (const char* source : {"@compute @workgroup_size(1, 1, 65) fn f() {}",
                             "@compute @workgroup_size(33, 32) fn f() {}",
                             "@fragment fn f() -> @location(8) f32 { return 0; }"}) {
    const Result result = ToHlsl(source);
    ASSERT_EQ(result.diagnostics.size(), 1U) << source;
    EXPECT_EQ(result.diagnostics[0].code, DiagnosticCode::kLimit);
  }
}

constexpr std::string_view kResources = R"(
@group(0) @binding(1) var<storage> points: array<vec4f>;
@group(2) @binding(0) var<uniform> scale: f32;
var<immediate> shift: vec3f;
@vertex fn f(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return points[i] * scale + shift.xyzz;
})";

TEST(Hlsl, ReflectsRegistersAndHiddenValues) {
  const Result result = ToHlsl(kResources, {.bindings = {{{0, 1}, {4, 9}}, {{1000, 1}, {0, 9}}}});
  const EntryPoint& entry = result.reflection.entry_points.at(0);
  EXPECT_EQ(PartsOf(entry.resources.at(0).slot), PartsOf({Kind::kShaderResource, 4, 9}));
  EXPECT_EQ(PartsOf(entry.resources.at(1).slot), PartsOf({Kind::kConstantBuffer, 2, 0}));
  EXPECT_EQ(PartsOf(entry.resources.at(2).slot), PartsOf({Kind::kBlock, 1000, 0}));
  ASSERT_EQ(entry.hidden_arguments.size(), 2U);
  EXPECT_EQ(entry.hidden_arguments[1].kind, HiddenArgument::Kind::kFirstInstance);
  EXPECT_EQ(PartsOf(entry.hidden_arguments[1].slot), PartsOf({Kind::kBlock, 0, 9, 4}));
  ASSERT_EQ(entry.blocks.size(), 2U);
  EXPECT_EQ(entry.blocks[1].size, 8U);
  EXPECT_THAT(result.code, HasSubstr("ByteAddressBuffer points : register(t9, space4);"));
  EXPECT_THAT(result.code, HasSubstr("cbuffer rf_cbuffer_rf_draw : register(b9, space0)"));
}

TEST(Hlsl, RefusesTwoThingsInOneRegister) {
  const Result result = ToHlsl(kResources, {.bindings = {{{1000, 1}, {2, 0}}}});
  ASSERT_EQ(result.diagnostics.size(), 1U);
  EXPECT_EQ(result.diagnostics[0].message,
            "'scale' and the block of hidden values both go to register(b0, space2)");
}

TEST(Hlsl, SaysWhenThereIsNoDxcToValidateWith) {
  if (platform::FindProgram("dxc")) GTEST_SKIP() << "there is a dxc on the PATH";
  const Result result = ToHlsl(kHalves, {.validate = true});
  ASSERT_EQ(result.diagnostics.size(), 1U);
  EXPECT_EQ(result.diagnostics[0].code, DiagnosticCode::kUnavailable);
  EXPECT_EQ(result.diagnostics[0].message, "validating HLSL needs 'dxc', which is not on the PATH");
}

TEST(Hlsl, PassesTheValidatorOfDxil) {
  if (!platform::FindProgram("dxc")) GTEST_SKIP() << "there is no dxc; run tools/dxc/install";
  for (const char* name : {"buffers", "stages", "values"}) {
    const std::string source = platform::ReadFile(std::string("../run/hlsl/") + name + ".wgsl");
    EXPECT_TRUE(ToHlsl(source, {.validate = true}).ok()) << name;
  }
  EXPECT_TRUE(ToHlsl(kHalves, {.validate = true}).ok());

  // Direct3D has 32 KiB of workgroup memory, which we leave to DXC to check.
  const Result too_large = ToHlsl(R"(
    var<workgroup> big: array<u32, 9000>;
    @group(0) @binding(0) var<storage, read_write> x: u32;
    @compute @workgroup_size(64) fn f() { big[x] = 1; workgroupBarrier(); x = big[x + 1]; })",
                                  {.validate = true});
  ASSERT_EQ(too_large.diagnostics.size(), 1U);
  EXPECT_EQ(too_large.diagnostics[0].code, DiagnosticCode::kInvalidOutput);
  EXPECT_THAT(too_large.diagnostics[0].message, HasSubstr("Shared Memory"));
}

}  // namespace
}  // namespace refract
