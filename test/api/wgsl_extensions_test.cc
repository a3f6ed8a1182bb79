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

Result CompileUnsized(Target target, uint32_t count) {
  return Compile(kUnsized, {.target = target,
                            .extensions = {{"wgpu_binding_array"}},
                            .binding_array_sizes = {{{1, 2}, 9}, {{1, 2}, count}}});
}

TEST(WgslExtensions, ReflectsAnIndexedBindingArrayAsOneResource) {
  const auto array_of = [](const Result& result) {
    return result.reflection.entry_points.at(0).resources.at(0);
  };
  const Resource on_vulkan = array_of(CompileUnsized(Target::kSpirv, 500000));
  EXPECT_EQ(on_vulkan.name, "maps");
  EXPECT_EQ(on_vulkan.kind, Resource::Kind::kTexture);
  EXPECT_EQ(on_vulkan.array_size, 500000U);

  // With the other texture, these take all of Metal's slots, and then one more.
  const Result in_slots = CompileUnsized(Target::kMsl, 127);
  EXPECT_EQ(array_of(in_slots).slot.kind, Slot::Kind::kTexture);
  EXPECT_EQ(in_slots.reflection.entry_points.at(0).resources.at(1).slot.index, 127U);
  EXPECT_FALSE(in_slots.reflection.msl.argument_buffers);
  const Result in_buffer = CompileUnsized(Target::kMsl, 128);
  EXPECT_EQ(array_of(in_buffer).slot.kind, Slot::Kind::kBuffer);
  EXPECT_TRUE(in_buffer.reflection.msl.argument_buffers);
}

TEST(WgslExtensions, ReflectsEveryElementOfASwitchedBindingArray) {
  EXPECT_THAT(Messages(CompileUnsized(Target::kHlsl, 257)),
              HasSubstr("cannot index a binding array"));
  const Result result = CompileUnsized(Target::kHlsl, 2);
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

TEST(WgslExtensions, ReflectsAnEarlyDepthTest) {
  const Result result = Compile({Language::kWgsl, "a.wgsl", R"(enable wgpu_early_depth_test;
    @fragment @early_depth_test(force) fn early() {}
    @fragment @early_depth_test(unchanged) fn late() {})"},
                                {});
  EXPECT_TRUE(result.reflection.entry_points.at(0).early_depth_test);
  EXPECT_FALSE(result.reflection.entry_points.at(1).early_depth_test);
  EXPECT_THAT(ToJson(result.reflection, Target::kSpirv), HasSubstr(R"("early_depth_test": true)"));
}

constexpr Source kMatrices = {Language::kWgsl, "a.wgsl", R"(enable subgroup_matrix, f16;
  struct Data { count: u32, values: array<f32> }
  @group(0) @binding(0) var<storage, read_write> data: Data;
  override multiplies = true;
  fn multiply(to: ptr<storage, array<f32>, read_write>) {
    let left = subgroup_matrix_left<f16, 4, 16>();
    subgroupMatrixStore<row_major>(to, 0, subgroupMatrixMultiply<f32>(left, subgroup_matrix_right<f16, 8, 4>()), 8);
    var alone: array<subgroup_matrix_right<u8, 2, 32>, 2>;
  }
  @compute @workgroup_size(32) fn main() { if multiplies { multiply(&data.values); } }
  @compute @workgroup_size(1) fn plain() { data.count = 1; })"};

TEST(WgslExtensions, ReflectsSubgroupMatrices) {
  using enum ScalarType;
  const Result result = Compile(kMatrices, {});
  ASSERT_TRUE(result.ok()) << Messages(result);
  EXPECT_TRUE(result.reflection.features.Has(Feature::kSubgroupMatrix));
  const std::vector<EntryPoint>& entry_points = result.reflection.entry_points;
  EXPECT_EQ(entry_points.at(0).subgroup_matrices,
            (std::vector<SubgroupMatrixConfig>{{kF16, kF32, 16, 8, 4}, {kU8, kU8, 0, 2, 32}}));
  EXPECT_EQ(entry_points.at(0).resources.at(0).min_binding_size, 4U + (16 * 8 * 4));
  EXPECT_TRUE(entry_points.at(1).subgroup_matrices.empty());
  EXPECT_EQ(entry_points.at(1).resources.at(0).min_binding_size, 8U);
  EXPECT_THAT(result.code, HasSubstr("SPV_KHR_cooperative_matrix"));
  EXPECT_THAT(result.code, HasSubstr("SPV_KHR_vulkan_memory_model"));
}

TEST(WgslExtensions, RefusesSubgroupMatricesOnlyWhereTheyAreUsed) {
  for (const Target target : {Target::kHlsl, Target::kGlsl, Target::kOpenCl}) {
    EXPECT_THAT(Messages(Compile(kMatrices, {.target = target, .entry_point = "main"})),
                HasSubstr("has no subgroup matrices"));
    EXPECT_TRUE(Compile(kMatrices,
                        {.target = target, .entry_point = "main", .overrides = {{"multiplies", 0}}})
                    .ok());
  }
  EXPECT_THAT(Messages(Compile(kMatrices, {.target = Target::kMsl})), HasSubstr("8 by 8"));
  Options options;
  options.features.Remove(Feature::kSubgroupMatrix);
  EXPECT_EQ(Compile(kMatrices, options).diagnostics.at(0).line, 6U);
  options.entry_point = "plain";
  EXPECT_TRUE(Compile(kMatrices, options).ok());
  options.extensions = {{"subgroup_matrix", false}};
  EXPECT_THAT(Messages(Compile(kMatrices, options)), HasSubstr("turned off"));
}

TEST(WgslExtensions, LetsNoSubgroupMatrixSeeThePaddingOfWorkgroupMemory) {
  constexpr Source kSource = {Language::kWgsl, "a.wgsl", R"(enable subgroup_matrix;
    var<workgroup> tile: array<vec3f, 16>;
    @compute @workgroup_size(32) fn main() {
      let m = subgroupMatrixLoad<subgroup_matrix_result<f32, 8, 8>, row_major>(&tile, 0, 2);
      subgroupMatrixStore<col_major>(&tile, 0, m, 2);
    })"};
  for (const Target target : {Target::kSpirv, Target::kMsl})
    EXPECT_THAT(Messages(Compile(kSource, {.target = target})), HasSubstr("array of vec3"));
}

TEST(WgslExtensions, KeepsAUniformLoadOfABufferViewUniformInWgsl) {
  for (const std::string directive : {"", "enable f16;"}) {
    const std::string text = directive + R"(
      var<workgroup> bytes: buffer<32>;
      @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
        *bufferView<u32>(&bytes, 4 * i) = i;
        if workgroupUniformLoad(bufferView<array<vec2u, 3>>(&bytes, 8))[0].y > 0 {
          workgroupBarrier();
        }
      })";
    const Result result =
        Compile({Language::kWgsl, "a.wgsl", text}, {.target = Target::kWgsl, .validate = true});
    EXPECT_TRUE(result.ok()) << Messages(result);
  }
}

TEST(WgslExtensions, WritesSubgroupMatricesAsDawnTakesThem) {
  const Result result = Compile(kMatrices, {.target = Target::kWgsl, .validate = true});
  ASSERT_TRUE(result.ok()) << Messages(result);
  EXPECT_THAT(result.code, HasSubstr("enable chromium_experimental_subgroup_matrix;"));
  EXPECT_THAT(result.code,
              HasSubstr("subgroupMatrixMultiply<f32>(left, subgroup_matrix_right<f16, 8, 4>("));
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
