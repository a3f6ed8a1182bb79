// What reflection says of a pipeline, and the two calls of pipeline.h.
#include <algorithm>
#include <string>
#include <vector>

#include "pipelines/compile.h"
#include "refract/pipeline.h"
#include "refract/refract_pipeline.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Access = ParameterDeclaration::Access;
using SampleType = Resource::SampleType;
using SamplerType = Resource::SamplerType;

template <typename T, typename Member>
std::vector<Member> Column(const std::vector<T>& rows, Member T::* member) {
  std::vector<Member> column;
  column.reserve(rows.size());
  for (const T& row : rows) column.push_back(row.*member);
  return column;
}

TEST(Reflection, GivesAccessAndMinimumSizes) {
  const Result result = Build(R"(
    struct List { count: u32, items: array<vec3f> }
    @group(0) @binding(0) var<storage> list: List;
    @group(0) @binding(1) var<storage, read_write> sums: array<vec2f, 3>;
    @group(0) @binding(2) var<uniform> axis: vec3f;
    @group(0) @binding(3) var out: texture_storage_2d<r32float, write>;
    @group(0) @binding(4) var both: texture_storage_2d<r32float, read_write>;
    @compute @workgroup_size(1) fn main() { _ = &list; _ = &sums; _ = axis; _ = out; _ = both; })");
  const std::vector<Resource>& resources = result.reflection.entry_points.at(0).resources;
  EXPECT_THAT(Column(resources, &Resource::access),
              ElementsAre(Access::kReadOnly, Access::kReadWrite, Access::kNone, Access::kWriteOnly,
                          Access::kReadWrite));
  EXPECT_THAT(Column(resources, &Resource::min_binding_size), ElementsAre(32, 24, 12, 0, 0));
}

TEST(Reflection, PairsTexturesWithSamplersThroughCalls) {
  const Result result = Build(R"(
    @group(0) @binding(0) var color: texture_2d<f32>;
    @group(0) @binding(1) var loaded: texture_2d<f32>;
    @group(0) @binding(2) var ids: texture_2d<u32>;
    @group(0) @binding(3) var depth: texture_depth_2d;
    @group(0) @binding(4) var blending: sampler;
    @group(0) @binding(5) var nearest: sampler;
    @group(0) @binding(6) var comparing: sampler_comparison;
    fn inner(s: sampler, t: texture_2d<f32>) -> f32 { return textureSample(t, s, vec2f()).x; }
    fn outer(other: texture_2d<f32>, t: texture_2d<f32>) -> f32 {
      return inner(blending, t) + textureLoad(other, vec2i(), 0).x;
    }
    @fragment fn main() -> @location(0) f32 {
      return outer(loaded, color) + f32(textureGather(0, ids, nearest, vec2f()).x) +
             textureSample(depth, nearest, vec2f()) + textureSampleCompare(depth, comparing, vec2f(), 0);
    })");
  const EntryPoint& entry = result.reflection.entry_points.at(0);
  EXPECT_THAT(entry.sampled_pairs, ElementsAre(FieldsAre(0, 4, SamplerType::kFiltering),
                                               FieldsAre(2, 5, SamplerType::kNonFiltering),
                                               FieldsAre(3, 5, SamplerType::kNonFiltering),
                                               FieldsAre(3, 6, SamplerType::kComparison)));
  using enum SampleType;
  EXPECT_THAT(Column(entry.resources, &Resource::sample_type),
              ElementsAre(kFloat, kUnfilterableFloat, kUint, kDepth, kNone, kNone, kNone));
  EXPECT_EQ(entry.resources.at(4).sampler_type, SamplerType::kFiltering);
  EXPECT_EQ(entry.resources.at(5).sampler_type, SamplerType::kNonFiltering);
  EXPECT_EQ(entry.resources.at(6).sampler_type, SamplerType::kComparison);
}

constexpr std::string_view kMaterial = R"(
  enable clip_distances;
  const kLights = 4;
  const kTint = vec3f(1, 0.5, 0);
  const kTable = array(1, 2);
  override height = 1.0;
  override gloss = 0.5;
  override shine = gloss * 2;
  struct Varyings {
    @builtin(position) @invariant position: vec4f,
    @builtin(clip_distances) distances: array<f32, 2>,
    @location(0) @interpolate(linear, centroid) uv: vec2f,
    @location(1) @interpolate(flat) id: u32,
  }
  @group(1) @binding(0) var heights: texture_2d<f32>;
  @group(1) @binding(1) var blending: sampler;
  @group(0) @binding(3) var<uniform> color: vec4f;
  @group(0) @binding(5) var<uniform> camera: vec4f;
  var<immediate> time: f32;
  @vertex fn vs(@builtin(instance_index) id: u32) -> Varyings {
    let position = textureLoad(heights, vec2i(), 0) * height * time + camera;
    return Varyings(position, array(0, 0), vec2f(), id);
  }
  struct Out { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
  @fragment fn fs(@location(0) @interpolate(linear, centroid) uv: vec2f,
                  @builtin(front_facing) is_front: bool) -> Out {
    return Out(textureSample(heights, blending, uv) * color * shine + camera, time);
  })";

TEST(Reflection, DescribesWhatAMaterialEditorShows) {
  const Reflection reflection = Build(kMaterial).reflection;
  EXPECT_THAT(reflection.constants,
              ElementsAre(FieldsAre("kLights", ScalarType::kI64, ElementsAre(4)),
                          FieldsAre("kTint", ScalarType::kF32, ElementsAre(1, 0.5, 0))));
  EXPECT_THAT(Column(reflection.overrides, &Override::default_value),
              ElementsAre(1, 0.5, std::nullopt));
  const EntryPoint& vertex = reflection.entry_points.at(0);
  const EntryPoint& fragment = reflection.entry_points.at(1);
  EXPECT_THAT(vertex.overrides, ElementsAre(0));
  EXPECT_THAT(fragment.overrides, ElementsAre(1, 2));
  EXPECT_THAT(vertex.built_in_inputs, ElementsAre(FieldsAre("instance_index", false, 0)));
  EXPECT_THAT(vertex.built_in_outputs,
              ElementsAre(FieldsAre("position", true, 0), FieldsAre("clip_distances", false, 2)));
  EXPECT_THAT(fragment.built_in_inputs, ElementsAre(FieldsAre("front_facing", false, 0)));
  EXPECT_THAT(fragment.built_in_outputs, ElementsAre(FieldsAre("frag_depth", false, 0)));
  using enum StageVariable::Interpolation;
  EXPECT_THAT(Column(vertex.outputs, &StageVariable::interpolation), ElementsAre(kLinear, kFlat));
  EXPECT_EQ(fragment.inputs.at(0).sampling, StageVariable::Sampling::kCentroid);
  EXPECT_EQ(fragment.outputs.at(0).interpolation, kNone);
  EXPECT_THAT(
      ToJson(reflection, Target::kSpirv),
      AllOf(HasSubstr(R"("sample_type": "unfilterable_float")"),
            HasSubstr(R"("interpolation": "linear")"), HasSubstr(R"("default_value": 0.5)")));
  EXPECT_THAT(Program(Wgsl(kMaterial)).parsed().reflection.entry_points.at(1).overrides,
              ElementsAre(1, 2));
}

TEST(Reflection, RecordsTheOptionsThatChangeAccuracyOnMetal) {
  const Options options = {
      .target = Target::kMsl, .msl_demote_doubles = true, .msl_precise_functions = true};
  EXPECT_THAT(
      ToJson(Build(kMaterial, options).reflection, Target::kMsl),
      AllOf(HasSubstr(R"("demote_doubles": true)"), HasSubstr(R"("precise_functions": true)")));
}

PipelineLayout Merge(const Result& vertex, const Result& fragment) {
  return MergeStages({{{&fragment.reflection, "fs"}, {&vertex.reflection, "vs"}}});
}

TEST(MergeStages, GivesEachBindingOnce) {
  const Result result = Build(kMaterial);
  const PipelineLayout layout = Merge(result, result);
  EXPECT_THAT(layout.diagnostics, IsEmpty());
  std::string summary;
  for (const LayoutEntry& entry : layout.entries) {
    summary += entry.resource.name + ':';
    for (const LayoutUse& use : entry.uses) summary += use.stage == Stage::kVertex ? 'v' : 'f';
    summary += ' ';
  }
  ASSERT_EQ(summary, "color:f camera:vf heights:vf blending:f time:vf ");
  EXPECT_EQ(layout.entries[2].resource.sample_type, SampleType::kFloat);
  EXPECT_EQ(layout.entries[4].resource.slot.kind, Slot::Kind::kPushConstant);
  EXPECT_EQ(layout.entries[4].resource.min_binding_size, 4U);
}

TEST(MergeStages, KeepsEachStagesOwnSlotOnMetal) {
  const Result result = Build(kMaterial, {.target = Target::kMsl});
  const std::vector<LayoutUse> camera = Merge(result, result).entries.at(1).uses;
  EXPECT_THAT(camera,
              ElementsAre(FieldsAre(Stage::kVertex, FieldsAre(Slot::Kind::kBuffer, 0, 0, 0)),
                          FieldsAre(Stage::kFragment, FieldsAre(Slot::Kind::kBuffer, 0, 1, 0))));
}

TEST(MergeStages, ReportsEachMismatch) {
  const Result vertex = Build(kMaterial);
  const auto messages = [&](const std::string& globals, const std::string& inputs,
                            const Options& options = {}) {
    const Result fragment = Build(globals + "@fragment fn fs(" + inputs + ") { _ = x; }", options);
    const PipelineLayout layout = Merge(vertex, fragment);
    EXPECT_EQ(layout.ok, !layout.entries.empty());
    return Messages({.diagnostics = layout.diagnostics});
  };
  const std::string none = "const x = 0;";
  EXPECT_THAT(messages(none, "@location(2) a: f32"), HasSubstr("which 'vs' does not write"));
  EXPECT_THAT(messages(none, "@location(0) a: vec2f"),
              HasSubstr("as 'vec2<f32>' with @interpolate(perspective, center), but 'vs' writes "
                        "'vec2<f32>' with @interpolate(linear, centroid)"));
  EXPECT_THAT(messages(none, "@location(1) @interpolate(flat) a: i32"), HasSubstr("writes 'u32'"));
  EXPECT_THAT(messages("@group(0) @binding(5) var<storage> x: f32;", ""),
              HasSubstr("@group(0) @binding(5) is a uniform buffer in the vertex stage ('camera'), "
                        "but a storage buffer in the fragment stage ('x')"));
  EXPECT_THAT(messages("@group(1) @binding(0) var x: texture_3d<f32>;", ""),
              HasSubstr("but a 3d texture of f32"));
  EXPECT_THAT(
      messages("@group(2) @binding(0) var<uniform> x: f32;", "", {.bindings = {{{2, 0}, {0, 5}}}}),
      HasSubstr("'camera' and 'x' both go to binding 5 of set 0"));
  EXPECT_EQ(messages("@group(0) @binding(5) var<uniform> x: mat4x4f;", ""), "");
}

TEST(MergeStages, TakesTheLargerSizeAndTheWiderAccess) {
  const Result result = Build(R"(
    @group(0) @binding(0) var<storage> small: vec4f;
    @group(0) @binding(0) var<storage, read_write> large: mat4x4f;
    @vertex fn vs() -> @builtin(position) vec4f { return small; }
    @fragment fn fs() { large[0].x = 1; })");
  const PipelineLayout layout = Merge(result, result);
  EXPECT_EQ(layout.entries.at(0).resource.min_binding_size, 64U);
  EXPECT_EQ(layout.entries.at(0).resource.access, Access::kReadWrite);
  EXPECT_THAT(Format(layout.diagnostics.at(0)), AllOf(HasSubstr("warning"), HasSubstr("WebGPU")));
}

TEST(MergeStages, RefusesWhatIsNoPipeline) {
  const Reflection reflection = Build(kMaterial).reflection;
  for (const std::vector<PipelineStage>& stages :
       std::vector<std::vector<PipelineStage>>{{},
                                               {{}},
                                               {{&reflection}},
                                               {{&reflection, "none"}},
                                               {{&reflection, "vs"}, {&reflection, "vs"}}}) {
    const PipelineLayout layout = MergeStages(stages);
    EXPECT_FALSE(layout.ok);
    EXPECT_EQ(layout.diagnostics.size(), 1U);
  }
}

constexpr std::string_view kLengths = R"(
  @group(0) @binding(0) var<storage> a: array<u32>;
  @group(0) @binding(1) var<storage, read_write> b: array<u32>;
  var<immediate> at: u32;
  @compute @workgroup_size(1) fn main() { b[at] = arrayLength(&a); })";

std::vector<uint32_t> WordsOf(const std::vector<std::byte>& bytes) {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::ranges::copy(bytes, reinterpret_cast<std::byte*>(words.data()));
  return words;
}

TEST(FillHiddenArguments, FillsEveryBlock) {
  const EntryPoint entry = Build(kLengths, {.target = Target::kMsl}).reflection.entry_points.at(0);
  const uint32_t at = 7;
  const BoundResource resources[] = {
      {.size = 40}, {.size = 12}, {std::as_bytes(std::span(&at, 1))}};
  const FilledArguments filled = FillHiddenArguments(entry, {resources}).value();
  ASSERT_EQ(filled.blocks.size(), 2U);
  EXPECT_THAT(WordsOf(filled.blocks[0]), ElementsAre(7));
  EXPECT_THAT(WordsOf(filled.blocks[1]), ElementsAre(40, 12));
  EXPECT_FALSE(FillHiddenArguments(entry, {}).has_value());
}

TEST(FillHiddenArguments, GivesTheValuesThatHaveSlotsOfTheirOwn) {
  using enum HiddenArgument::Kind;
  const EntryPoint entry = {
      .hidden_arguments = {{.kind = kWorkgroupSize, .slot = {Slot::Kind::kSpecialization}},
                           {.kind = kPrintfBuffer, .slot = {Slot::Kind::kDescriptor}}}};
  const FilledArguments filled = FillHiddenArguments(entry, {.workgroup_size = {4, 5, 6}}).value();
  EXPECT_THAT(WordsOf(filled.values.at(0)), ElementsAre(4, 5, 6));
  EXPECT_THAT(filled.values.at(1), IsEmpty());
}

TEST(PipelinesInC, MergeStagesAndFillBlocks) {
  const refract_source source = {REFRACT_LANGUAGE_WGSL, "a.wgsl", kLengths.data(), kLengths.size()};
  refract_options* options = refract_options_create();
  refract_options_set_target(options, REFRACT_TARGET_MSL);
  refract_result* result = refract_compile(&source, 1, options);
  refract_options_destroy(options);

  const refract_bound_resource resources[3] = {{.size = 40}, {.size = 12}};
  const refract_launch_facts launch = {resources, 3};
  uint32_t immediate = 1;
  uint32_t sizes[2] = {};
  void* const blocks[] = {&immediate, sizes};
  EXPECT_TRUE(refract_fill_hidden_arguments(result, 0, &launch, blocks, nullptr));
  EXPECT_THAT(sizes, ElementsAre(40, 12));
  EXPECT_FALSE(refract_fill_hidden_arguments(result, 1, &launch, blocks, nullptr));
  EXPECT_FALSE(refract_fill_hidden_arguments(result, 0, &launch, nullptr, nullptr));

  const refract_pipeline_stage stage = {result, nullptr};
  refract_pipeline_layout* layout = refract_merge_stages(&stage, 1);
  refract_result_destroy(result);
  ASSERT_EQ(layout->entry_count, 4U);
  EXPECT_STREQ(layout->entries[1]->resource->name, "b");
  EXPECT_EQ(layout->entries[1]->resource->access, REFRACT_ACCESS_READ_WRITE);
  EXPECT_EQ(layout->entries[1]->uses[0]->slot->index, 1U);
  EXPECT_THAT(layout->json, HasSubstr(R"("min_binding_size": 8)"));
  refract_pipeline_layout_destroy(layout);
}

}  // namespace
}  // namespace refract
