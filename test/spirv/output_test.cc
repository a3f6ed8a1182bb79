// What the SPIR-V says of itself. test/run shows that it computes the right values.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "refract/compiler.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

Result Assemble(std::string_view wgsl, Options options = {}) {
  options.target = Target::kSpirvAssembly;
  options.validate = true;
  return Compile({.name = "shader.wgsl", .text = wgsl}, options);
}

std::string Text(std::string_view wgsl, const Options& options = {}) {
  const Result result = Assemble(wgsl, options);
  EXPECT_TRUE(result.ok()) << result.diagnostics[0].message;
  return result.code;
}

Options Without(Feature feature) {
  Options options;
  options.features.Remove(feature);
  return options;
}

TEST(PackedDots, AreOneInstructionOnlyWhereTheDeviceHasIt) {
  constexpr std::string_view kDots = R"(
@group(0) @binding(0) var<storage, read_write> a: vec2u;
@compute @workgroup_size(1) fn main() {
  a = vec2(dot4U8Packed(a.x, a.y), u32(dot4I8Packed(a.x, a.y)));
})";
  EXPECT_THAT(Text(kDots), Not(HasSubstr("DotProduct")));

  Options options;
  options.features.Add(Feature::kIntegerDot);
  const Result result = Assemble(kDots, options);
  EXPECT_THAT(result.code, HasSubstr("OpUDot %uint"));
  EXPECT_THAT(result.code, HasSubstr("OpSDot %int"));
  EXPECT_TRUE(result.reflection.features.Has(Feature::kIntegerDot));
}

TEST(Subgroups, AskToReconvergeOnlyWhereTheDeviceCan) {
  constexpr std::string_view kSum = R"(enable subgroups;
@group(0) @binding(0) var<storage, read_write> sum: u32;
@compute @workgroup_size(8) fn main() { sum = subgroupAdd(1u); })";
  EXPECT_THAT(Text(kSum), Not(HasSubstr("SubgroupUniformControlFlowKHR")));

  Options options;
  options.features.Add(Feature::kReconvergence);
  const Result result = Assemble(kSum, options);
  EXPECT_THAT(result.code, HasSubstr("OpExecutionMode %main SubgroupUniformControlFlowKHR"));
  EXPECT_TRUE(result.reflection.features.Has(Feature::kReconvergence));
  EXPECT_FALSE(Assemble("@compute @workgroup_size(8) fn main() {}", options)
                   .reflection.features.Has(Feature::kReconvergence));
}

constexpr std::string_view kDouble = R"(
@group(1) @binding(2) var<storage, read_write> data: array<f32>;
@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] *= 2;
})";

constexpr std::string_view kHalves = R"(enable f16;
@group(0) @binding(0) var<storage, read_write> half: f16;
@compute @workgroup_size(1) fn main() { half += 1; })";

constexpr std::string_view kAllStages = R"(
enable clip_distances, dual_source_blending, subgroups, primitive_index;
struct Light { color: vec4f, corners: array<vec4f, 12> }
@group(0) @binding(0) var<uniform> light: Light;
@group(0) @binding(1) var<storage, read_write> lights: array<Light>;
@group(0) @binding(2) var shadows: texture_depth_cube_array;
@group(0) @binding(3) var compare: sampler_comparison;
@group(0) @binding(4) var image: texture_storage_1d<rg32float, write>;
var<workgroup> cached: Light;

struct Corner {
  @builtin(position) @invariant position: vec4f,
  @builtin(clip_distances) distances: array<f32, 2>,
  @location(0) @interpolate(flat) id: u32,
  @location(1) @interpolate(linear, sample) depth: f32,
}
@vertex fn corner(@builtin(vertex_index) i: u32, @location(0) id: u32) -> Corner {
  return Corner(light.corners[i], array(1, 2), id, 0.5);
}

struct Pixel {
  @location(0) @blend_src(0) color: vec4f,
  @location(0) @blend_src(1) weight: vec4f,
  @builtin(frag_depth) depth: f32,
  @builtin(sample_mask) mask: u32,
}
@fragment fn pixel(@location(0) @interpolate(flat) id: u32, @builtin(sample_mask) mask: u32,
                   @builtin(subgroup_size) size: u32, @builtin(primitive_index) shape: u32) -> Pixel {
  if id == size { discard; }
  textureStore(image, shape, light.color);
  let lit = textureSampleCompare(shadows, compare, light.color.xyz, id, 0.5);
  return Pixel(light.color, vec4f(dpdxFine(lit)), quadSwapX(lit), mask);
}

@compute @workgroup_size(4) fn spread(@builtin(subgroup_size) size: u32) {
  cached = light;
  lights[subgroupAdd(size)] = cached;
})";

TEST(SpirvOutput, AllStagesShareOneValidModuleInEachVersion) {
  for (const VulkanVersion vulkan :
       {VulkanVersion::k1_1, VulkanVersion::k1_2, VulkanVersion::k1_3}) {
    EXPECT_THAT(Text(kAllStages, {.source_lines = true, .vulkan = vulkan}),
                AllOf(ContainsRegex("OpEntryPoint Vertex .* \"corner\""),
                      ContainsRegex("OpEntryPoint Fragment .* \"pixel\""),
                      ContainsRegex("OpEntryPoint GLCompute .* \"spread\""),
                      HasSubstr("DepthReplacing"), HasSubstr("BuiltIn PointSize"),
                      HasSubstr("NoPerspective"), HasSubstr("Invariant"), HasSubstr("Index 1")));
  }
}

TEST(SpirvOutput, DiscardDemotesOnlyWhereTheDeviceCan) {
  EXPECT_THAT(Text(kAllStages), AllOf(HasSubstr("OpDemoteToHelper"), Not(HasSubstr("OpKill"))));
  EXPECT_THAT(Text(kAllStages, Without(Feature::kDemote)),
              AllOf(HasSubstr("OpKill"), Not(HasSubstr("Demote"))));
}

TEST(SpirvOutput, DeadEndsAndEmptyBlocksStayStructured) {
  constexpr std::string_view kDeadEnds = R"(
@group(0) @binding(0) var<storage, read_write> data: array<i32>;
fn every_case_returns() -> i32 {
  switch data[0] { case 1, default { return 1; } }
}
fn continuing_is_never_reached() {
  loop {
    let i = data[1];
    if i > 0 { return; } else { break; }
    continuing { if i > 2 { discard; } break if data[i] > 3; }
  }
}
fn leaves_a_switch_in_every_way() {
  while data[0] > 0 {
    switch data[1] {
      case 0 { continue; }
      case 1 { return; }
      case 2 { if data[2] > 0 { break; } }
      default { loop { continuing { break if true; } } }
    }
  }
}
@fragment fn main() {
  if every_case_returns() > 0 {} else {}
  continuing_is_never_reached();
  leaves_a_switch_in_every_way();
})";
  Options options = Without(Feature::kDemote);
  options.source_lines = true;
  for (const VulkanVersion vulkan : {VulkanVersion::k1_1, VulkanVersion::k1_3}) {
    options.vulkan = vulkan;
    EXPECT_THAT(Text(kDeadEnds, options), HasSubstr("OpUnreachable"));
  }
}

TEST(SpirvOutput, MultisampledTexturesHaveSamplesAndNoLevels) {
  EXPECT_THAT(Text(R"(@group(0) @binding(0) var depths: texture_depth_multisampled_2d;
                      @fragment fn main(@builtin(sample_index) i: u32) -> @location(0) f32 {
                        return textureLoad(depths, vec2(1), i);
                      })"),
              AllOf(ContainsRegex("OpImageFetch .* Sample %"), HasSubstr("OpImageQuerySamples"),
                    HasSubstr("SampleRateShading"), Not(HasSubstr("Lod"))));
}

TEST(SpirvOutput, PlainShaderAsksForNothing) {
  const Result result = Assemble(kDouble);
  ASSERT_TRUE(result.ok());
  EXPECT_EQ(result.reflection.features, FeatureSet());
  EXPECT_EQ(result.code.find("OpCapability"), result.code.rfind("OpCapability"));
  EXPECT_THAT(result.code, AllOf(Not(HasSubstr("OpExtension")), Not(HasSubstr("OpLine"))));
}

TEST(SpirvOutput, GroupAndBindingAreSetAndBinding) {
  const Result result = Assemble(kDouble);
  ASSERT_TRUE(result.ok());
  EXPECT_THAT(result.code, AllOf(HasSubstr("%data DescriptorSet 1"), HasSubstr("%data Binding 2")));
  const Slot slot = result.reflection.entry_points[0].resources[0].slot;
  EXPECT_EQ(slot.kind, Slot::Kind::kDescriptor);
  EXPECT_EQ(slot.set, 1U);
  EXPECT_EQ(slot.index, 2U);
}

TEST(SpirvOutput, PushConstantsTakeWholeWords) {
  const Result result = Assemble(R"(
enable f16;
var<immediate> scale: f16;
@fragment fn main() -> @location(0) f32 { return f32(scale); })");
  ASSERT_TRUE(result.ok());
  const std::vector<ArgumentBlock>& blocks = result.reflection.entry_points[0].blocks;
  ASSERT_EQ(blocks.size(), 1U);
  EXPECT_EQ(blocks[0].slot.kind, Slot::Kind::kPushConstant);
  EXPECT_EQ(blocks[0].size, 4U);
}

TEST(SpirvOutput, ReflectsTheFeaturesThatItUses) {
  EXPECT_EQ(Assemble(kHalves).reflection.features,
            FeatureSet({Feature::kFp16, Feature::kStorage16}));
}

TEST(SpirvOutput, MissingFeatureIsNamedAndLocated) {
  const Result result = Assemble(kHalves, Without(Feature::kStorage16));
  ASSERT_EQ(result.status, Status::kRejected);
  EXPECT_THAT(result.diagnostics[0].message, HasSubstr("'storage16'"));
  EXPECT_EQ(result.diagnostics[0].line, 2U);
}

TEST(SpirvOutput, SourceLinesNameTheFileAndTheLine) {
  EXPECT_THAT(Text(kDouble, {.source_lines = true}),
              AllOf(HasSubstr("OpString \"shader.wgsl\""), ContainsRegex("OpLine %\\w+ 4 ")));
}

TEST(SpirvOutput, AFileNameBecomesUtf8) {
  const Result result = Compile({.name = "é \xE9 \xED\xA0\x80.wgsl\xC3", .text = kDouble},
                                {.target = Target::kSpirvAssembly, .source_lines = true});
  EXPECT_THAT(result.code, HasSubstr("OpString \"é \uFFFD \uFFFD\uFFFD\uFFFD.wgsl\uFFFD\""));
}

TEST(SpirvOutput, BuffersAreCoherentOnlyIfABarrierOrdersThem) {
  EXPECT_THAT(Text(kDouble), Not(HasSubstr("Coherent")));
  EXPECT_THAT(Text(R"(@group(0) @binding(0) var<storage, read_write> data: u32;
                      @compute @workgroup_size(2) fn main() { data = 1; storageBarrier(); })"),
              HasSubstr("%data Coherent"));
}

}  // namespace
}  // namespace refract
