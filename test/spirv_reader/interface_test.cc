// What a host sees of a SPIR-V source: the API, reflection and the text of the output.
#include <gmock/gmock.h>

#include <algorithm>

#include "modules.h"
#include "refract/refract.h"
#include "support/messages.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kSizedShader = R"(
    layout(local_size_x_id = 7) in;
    layout(constant_id = 3) const int kCount = 2;
    layout(binding = 0) buffer Data { float at[kCount * 2]; };
    void main() { at[0] = 1; })";

std::string CodeFor(Target target, const std::string& bytes, Options options = {}) {
  options.target = target;
  // A build may lack the check of MSL, and a machine may lack DXC.
  options.validate = target != Target::kMsl && target != Target::kHlsl;
  const Result result = CompileSpirv(bytes, options);
  EXPECT_TRUE(result.ok()) << Messages(result);
  return result.code;
}

TEST(SpirvInterface, OneProgramTakesManySpecializations) {
  const Program program({Language::kSpirv, "sized.spv", FromGlsl("comp", kSizedShader)});
  const std::vector<Override>& overrides = program.parsed().reflection.overrides;
  ASSERT_EQ(std::ranges::count(overrides, "kCount", &Override::name), 1);

  const Reflection plain = program.Compile().reflection;
  const Reflection sized = program.Compile({.overrides = {{"kCount", 5}, {"7", 32}}}).reflection;
  EXPECT_EQ(plain.types[plain.entry_points.at(0).resources.at(0).type].size, 16);
  EXPECT_EQ(sized.types[sized.entry_points.at(0).resources.at(0).type].size, 40);
  EXPECT_EQ(sized.entry_points[0].workgroup_size, (std::array<uint32_t, 3>{32, 1, 1}));
  EXPECT_EQ(program.Compile({.overrides = {{"kOther", 1}}}).diagnostics.at(0).code,
            DiagnosticCode::kInvalidOverride);
  EXPECT_THAT(Messages(program.Compile({.overrides = {{"7", -1}}})),
              HasSubstr("cannot be represented as 'u32'"));
}

TEST(SpirvInterface, TakesEitherByteOrderAndComesThroughC) {
  const std::string bytes = FromGlsl("comp", kSizedShader);
  std::string swapped = bytes;
  for (auto word = swapped.begin(); word != swapped.end(); word += 4) std::reverse(word, word + 4);
  const refract_source source = {REFRACT_LANGUAGE_SPIRV, "a.spv", swapped.data(), swapped.size()};
  auto* result = refract_compile(&source, 1, nullptr);
  EXPECT_EQ(std::string(result->code, result->code_size), CodeFor(Target::kSpirv, bytes));
  EXPECT_THAT(refract_result_reflection_json(result), HasSubstr("entry_points"));
  refract_result_destroy(result);
  EXPECT_TRUE(Check({Language::kSpirv, "a.spv", bytes}).ok());
  EXPECT_EQ(CompileSpirv(bytes, {.target = Target::kObject}).status, Status::kInvalidOptions);
}

TEST(SpirvInterface, ReflectionSaysHowDescriptorsAreSplit) {
  const std::string bytes = FromGlsl("frag", R"(
      layout(set = 1, binding = 2) uniform sampler2D maps[3];
      layout(binding = 0, input_attachment_index = 4) uniform subpassInput earlier;
      layout(location = 0) out vec4 color;
      void main() { color = texture(maps[2], gl_PointCoord) + subpassLoad(earlier); })");
  const Result msl = CompileSpirv(bytes, {.target = Target::kMsl, .bindings = {{{1, 2}, {0, 5}}}});
  std::string described;
  for (const Resource& resource : msl.reflection.entry_points.at(0).resources) {
    const DescriptorPart part = resource.part.value_or(DescriptorPart());
    Append(described, resource.name, part.combined ? " combined " : " ", part.element, '/',
           part.array_size, ' ', part.input_attachment.value_or(0), " at ", resource.slot.index,
           '\n');
  }
  EXPECT_EQ(described,
            "maps_2 combined 2/3 0 at 7\nmaps_sampler_2 combined 2/3 0 at 7\nearlier 0/0 4 at 0\n");
  EXPECT_THAT(msl.code, HasSubstr("[[point_coord]]"));
  EXPECT_THAT(CodeFor(Target::kSpirvAssembly, bytes),
              AllOf(HasSubstr("InputAttachmentIndex 4"), HasSubstr("SubpassData"),
                    HasSubstr("OpDecorate %maps_sampler_2 Binding 2")));
}

TEST(SpirvInterface, KeepsWhatTheStagesAskFor) {
  const std::string vertex = FromGlsl("vert", "void main() { gl_PointSize = gl_BaseVertex; }");
  EXPECT_THAT(CompileSpirv(vertex).reflection.vulkan.features,
              testing::Contains("shaderDrawParameters"));
  EXPECT_THAT(CodeFor(Target::kMsl, vertex),
              AllOf(HasSubstr("[[base_vertex]]"), HasSubstr("[[point_size]]")));

  const std::string fragment = FromGlsl("frag", R"(
      layout(early_fragment_tests) in;
      layout(location = 0) out vec4 color;
      void main() { color = gl_FragCoord * gl_SampleID; })");
  EXPECT_THAT(CodeFor(Target::kMsl, fragment),
              AllOf(HasSubstr("[[early_fragment_tests]]"), HasSubstr("get_sample_position")));
  EXPECT_THAT(CodeFor(Target::kSpirvAssembly, fragment),
              AllOf(HasSubstr("EarlyFragmentTests"), Not(HasSubstr("Floor"))));
}

TEST(SpirvInterface, AsksForTheFeaturesOfViewsBarycentricsAndLowestLevels) {
  const std::string bytes = FromGlsl("frag", R"(
      #extension GL_EXT_multiview : require
      #extension GL_EXT_fragment_shader_barycentric : require
      #extension GL_ARB_sparse_texture_clamp : require
      layout(binding = 0) uniform sampler2D map;
      layout(location = 0) out vec4 color;
      void main() { color = textureClampARB(map, gl_BaryCoordEXT.xy, gl_ViewIndex); })");
  EXPECT_THAT(CompileSpirv(bytes).reflection.vulkan.features,
              testing::UnorderedElementsAre("fragmentShaderBarycentric", "multiview",
                                            "shaderResourceMinLod"));
  EXPECT_THAT(CodeFor(Target::kMsl, bytes), HasSubstr("[[amplification_id]]"));
  EXPECT_THAT(CodeFor(Target::kHlsl, bytes),
              AllOf(HasSubstr(": SV_ViewID"), HasSubstr(": SV_Barycentrics")));
  for (const Target target : {Target::kWgsl, Target::kGlsl, Target::kOpenCl}) {
    EXPECT_EQ(CompileSpirv(bytes, {.target = target}).status, Status::kRejected);
  }
}

// Vulkan wants the input to be Flat in one stage, and forbids that in the other.
TEST(SpirvInterface, BothStagesOfOneModuleCanReadTheViewIndex) {
  const Result result = CompileSpirv(Assemble(R"(
      OpCapability Shader
      OpCapability MultiView
      OpMemoryModel Logical GLSL450
      OpEntryPoint Vertex %main "vertex" %view %out
      OpEntryPoint Fragment %main "fragment" %view %out
      OpDecorate %view BuiltIn ViewIndex
      OpDecorate %out Location 0
      %void = OpTypeVoid
      %Main = OpTypeFunction %void
      %uint = OpTypeInt 32 0
      %In = OpTypePointer Input %uint
      %Out = OpTypePointer Output %uint
      %view = OpVariable %In Input
      %out = OpVariable %Out Output
      %main = OpFunction %void None %Main
      %start = OpLabel
      %index = OpLoad %uint %view
      OpStore %out %index
      OpReturn
      OpFunctionEnd)"));
  EXPECT_TRUE(result.ok()) << Messages(result);
}

TEST(SpirvInterface, KeepsCoherentMemoryCoherentWithoutAFence) {
  const std::string bytes = FromGlsl("comp", R"(
      layout(binding = 0, r32f) uniform coherent image2D seen;
      layout(binding = 1, r32f) uniform image2D plain;
      layout(binding = 2) coherent buffer Data { vec4 value; } data;
      void main() { data.value = imageLoad(seen, ivec2(0)) + imageLoad(plain, ivec2(0)); })");
  EXPECT_THAT(CodeFor(Target::kSpirvAssembly, bytes),
              AllOf(HasSubstr("%seen Coherent"), HasSubstr("%data Coherent"),
                    Not(HasSubstr("%plain Coherent"))));
  EXPECT_THAT(CodeFor(Target::kGlsl, bytes),
              AllOf(HasSubstr("coherent readonly uniform"), HasSubstr("coherent buffer")));
  EXPECT_THAT(CodeFor(Target::kHlsl, bytes), HasSubstr("globallycoherent RWByteAddressBuffer"));
}

TEST(SpirvInterface, ALoopReadsAVolatileImageEachTime) {
  const std::string bytes = FromGlsl("comp", R"(
      layout(binding = 0, r32ui) uniform volatile uimage2D flag;
      void main() { while (imageLoad(flag, ivec2(0)).x == 0) {} })");
  const Options optimized = {.optimization = Optimization::kFull};
  EXPECT_THAT(CodeFor(Target::kSpirvAssembly, bytes, optimized),
              testing::ContainsRegex("%flag Coherent.*OpLoopMerge.*OpMemoryBarrier.*OpImageRead"));
  EXPECT_THAT(CodeFor(Target::kMsl, bytes, optimized),
              testing::ContainsRegex("memory_coherence_device.*while.*fence.*flag.read"));
  EXPECT_EQ(CompileSpirv(bytes, {.target = Target::kWgsl}).status, Status::kRejected);
}

TEST(SpirvInterface, AnUnusedInputOfASampleStillMakesTheStageRunForEach) {
  for (const char* text : {"void main() { gl_SampleID; }", "void main() { int n = gl_SampleID; }",
                           "layout(location = 0) sample in float x; void main() { x; }",
                           "layout(location = 0) in In { sample float x; }; void main() {}"}) {
    const std::string bytes = FromGlsl("frag", text);
    EXPECT_THAT(CodeFor(Target::kMsl, bytes), HasSubstr("[[sample_id]]")) << text;
    EXPECT_THAT(CodeFor(Target::kSpirvAssembly, bytes), HasSubstr("BuiltIn SampleId")) << text;
  }
  EXPECT_THAT(CodeFor(Target::kMsl, FromGlsl("frag", "void main() { gl_FragCoord; }")),
              Not(HasSubstr("[[sample_id]]")));
}

TEST(SpirvInterface, MetalRefusesAnOffsetPastItsRange) {
  const std::string bytes = FromGlsl("frag", R"(
      layout(binding = 0) uniform sampler2D map;
      layout(location = 0) out vec4 color;
      void main() { color = textureGatherOffset(map, vec2(0), ivec2(0, 8)); })");
  EXPECT_TRUE(CompileSpirv(bytes).ok());
  EXPECT_THAT(Messages(CompileSpirv(bytes, {.target = Target::kMsl})), HasSubstr("from -8 to 7"));
}

TEST(SpirvInterface, OutputReadsLikeTheSource) {
  const std::string bytes = FromGlsl("comp", R"(
      layout(binding = 0) buffer Samples { vec4 total; vec3 at[8]; } samples;
      void main() {
        vec3 sum = vec3(0);
        for (uint i = 0; i < 8 && sum.x < 1; i++) sum += samples.at[i];
        samples.total = vec4(sum, 1);
      })");
  EXPECT_THAT(CodeFor(Target::kMsl, bytes, {.safety = {false, false, false, false}}), HasSubstr(R"(
  float3 sum = float3(0.0f);
  for (uint i = 0u; i < 8u && sum.x < 1.0f; i++) {
    sum += samples->at[i];
  }
  samples->total = float4(sum, 1.0f);
)"));
  EXPECT_THAT(CodeFor(Target::kMsl, bytes), HasSubstr("samples->at[min(i, 7u)]"));
}

TEST(SpirvInterface, OurOwnOutputKeepsAResourceThatIsOnlyNamed) {
  const Result first = Compile({Language::kWgsl, "a.wgsl", R"(
      @group(0) @binding(3) var<storage> named: u32;
      @compute @workgroup_size(1) fn main() { _ = &named; })"});
  EXPECT_EQ(CompileSpirv(first.code).reflection.unused_resources.at(0).name, "named");
}

}  // namespace
}  // namespace refract
