#include <gmock/gmock.h>

#include <array>
#include <string>
#include <vector>

#include "api/samples.h"

namespace refract {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

TEST(Api, CheckNeedsNoOverridesButCompileDoes) {
  EXPECT_TRUE(Check(kShader).ok());
  const Result result = Compile(kShader);
  EXPECT_EQ(result.status, Status::kRejected);
  EXPECT_THAT(Messages(result),
              HasSubstr("shader.wgsl:4:10: error: override 'height' has no default"));
  EXPECT_EQ(result.code, "");
}

TEST(Api, OnlyTheChosenEntryPointCounts) {
  const Result result = Compile(kShader, {.entry_point = "grow", .overrides = {{"7", 32}}});
  ASSERT_TRUE(result.ok()) << Messages(result);
  ASSERT_EQ(result.reflection.entry_points.size(), 1U);
  EXPECT_THAT(*result.reflection.entry_points[0].workgroup_size, ElementsAre(32, 1, 1));
  ASSERT_EQ(result.reflection.unused_resources.size(), 1U);
  EXPECT_EQ(result.reflection.unused_resources[0].name, "scale");
}

TEST(Api, NamesWhatIsWrongWithAPipeline) {
  const auto grow = [](const OverrideValue& value) {
    return Messages(Compile(kShader, {.entry_point = "grow", .overrides = {value}}));
  };
  EXPECT_THAT(Messages(Compile(kShader, {.entry_point = "main"})),
              HasSubstr("no entry point 'main'; the source has 'grow', 'shrink'"));
  EXPECT_THAT(grow({"depth", 1}), HasSubstr("no override with the name or @id 'depth'"));
  EXPECT_THAT(grow({"width", -1}), HasSubstr("cannot be represented as 'u32'"));
  EXPECT_THAT(grow({"width", 0}), HasSubstr("a workgroup size must be greater than 0"));
}

TEST(Api, ReflectsBindingsAndLayout) {
  const Reflection reflection = Compile(kShader, {.entry_point = "grow"}).reflection;
  const Resource& lights = reflection.entry_points.at(0).resources.at(0);
  EXPECT_EQ(lights.binding, (Binding{1, 2}));
  EXPECT_TRUE(lights.writable);
  EXPECT_EQ(lights.slot.kind, Slot::Kind::kDescriptor);
  EXPECT_EQ(lights.slot.set, 1U);
  EXPECT_EQ(lights.slot.index, 2U);
  const DataType& array = reflection.types.at(lights.type);
  EXPECT_EQ(array.count, 0U);
  EXPECT_EQ(array.stride, 48U);
  std::vector<uint32_t> offsets;
  for (const DataType::Member& member : reflection.types.at(array.element).members)
    offsets.push_back(member.offset);
  EXPECT_THAT(offsets, ElementsAre(0, 12, 16));
}

TEST(Api, ReflectsEveryKernelParameterOnEveryTarget) {
  for (const Target target : kTargets) {
    const Result result = Compile(kKernel, {.target = target, .validate = true});
    ASSERT_TRUE(result.ok()) << Messages(result);
    std::vector<Resource::Kind> kinds;
    for (const Resource& resource : result.reflection.entry_points.at(0).resources)
      kinds.push_back(resource.kind);
    using enum Resource::Kind;
    EXPECT_THAT(kinds, ElementsAre(kStorageBuffer, kStorageBuffer, kWorkgroupMemory, kValue));
    EXPECT_FALSE(result.reflection.entry_points[0].workgroup_size);
  }
}

TEST(Api, RefusesSourcesThatCannotGoTogether) {
  EXPECT_EQ(Compile(std::array{kKernel, kShader}).status, Status::kInvalidOptions);
  EXPECT_EQ(Compile(Source{Language::kMsl, "a.metal", ""}).status, Status::kInvalidOptions);
  EXPECT_EQ(Compile(std::span<const Source>()).status, Status::kInvalidOptions);
}

TEST(Api, VulkanNeedsAnEntryPoint) {
  const Source library = {Language::kWgsl, "library.wgsl", "fn f() {}"};
  EXPECT_THAT(Messages(Compile(library)), HasSubstr("no entry point"));
  EXPECT_TRUE(Compile(library, {.target = Target::kMsl}).ok());
}

TEST(Api, ReflectsWorkgroupMemoryAndValidatesSubgroupsOnEveryTarget) {
  const Source shader = {Language::kWgsl, "shared.wgsl", R"(enable subgroups;
      var<workgroup> tile: array<f32, 100>;
      var<workgroup> basis: mat4x4f;
      @compute @workgroup_size(1) fn main() { tile[0] = subgroupAdd(subgroupShuffle(basis[0].x, 0)); })"};
  for (const Target target : kTargets) {
    const Result result = Compile(shader, {.target = target, .validate = true});
    ASSERT_TRUE(result.ok()) << Messages(result);
    uint32_t total = 0;
    for (const HiddenArgument& hidden : result.reflection.entry_points[0].hidden_arguments)
      total += hidden.size;
    EXPECT_EQ(total, 464U);
  }
}

TEST(Api, ReflectsOverrides) {
  const Result result = Compile(kShader, {.entry_point = "grow"});
  const auto declared = [](const Override& found) {
    return std::tuple(found.name, found.id, found.type, found.has_default, found.default_value);
  };
  ASSERT_EQ(result.reflection.overrides.size(), 2U);
  EXPECT_THAT(declared(result.reflection.overrides[0]),
              FieldsAre("width", 7U, ScalarType::kU32, true, 8));
  EXPECT_THAT(declared(result.reflection.overrides[1]),
              FieldsAre("height", std::nullopt, ScalarType::kU32, false, std::nullopt));
}

TEST(Api, ReflectsHowAKernelIsDeclared) {
  const Result result = Compile(Source{Language::kOpenCl, "a.cl", R"(
      kernel void other() {}
      typedef struct Tag { int x; } Alias;
      __attribute__((reqd_work_group_size(2 * 4, 1, 1), vec_type_hint(unsigned int)))
      kernel void k(global unsigned char* restrict a, constant struct Tag* b,
                    local volatile Alias* c, write_only image2d_t d, const float4 e) {})"},
                                {.entry_point = "k"});
  ASSERT_TRUE(result.ok()) << Messages(result);
  const EntryPoint& kernel = result.reflection.entry_points.at(0);
  EXPECT_EQ(kernel.attributes, "reqd_work_group_size(8,1,1) vec_type_hint(uint)");
  std::vector<ParameterDeclaration> declared;
  declared.reserve(kernel.resources.size());
  for (const Resource& resource : kernel.resources) declared.push_back(*resource.declaration);
  using enum ParameterDeclaration::Space;
  using enum ParameterDeclaration::Access;
  EXPECT_THAT(declared,
              ElementsAre(FieldsAre("uchar*", kGlobal, kNone, false, false, true),
                          FieldsAre("struct Tag*", kConstant, kNone, true, false, false),
                          FieldsAre("Alias*", kLocal, kNone, false, true, false),
                          FieldsAre("image2d_t", kGlobal, kWriteOnly, false, false, false),
                          FieldsAre("float4", kPrivate, kNone, false, false, false)));
}

TEST(Api, FollowsAPointerDownALongChainOfCalls) {
  std::string text = "int f0(global int* p) { return *p; }\n";
  for (int i = 1; i <= 400; ++i) {
    text += "int f" + std::to_string(i) + "(global int* p) { return f" + std::to_string(i - 1) +
            "(p + 1); }\n";
  }
  text += "kernel void deep(global int* p) { *p = f400(p); }";
  const Result result = Compile({Language::kOpenCl, "deep.cl", text}, {.validate = true});
  EXPECT_TRUE(result.ok()) << Messages(result);
}

}  // namespace
}  // namespace refract
