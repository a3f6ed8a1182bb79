// What is settled when a pipeline is made of WGSL: where its resources go, and the errors that wait
// for overrides.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "refract/compiler.h"
#include "support/messages.h"

namespace refract {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Result CompileWgsl(std::string_view text, Options options = {}) {
  options.validate = options.target == Target::kSpirv;
  return Compile({Language::kWgsl, "a.wgsl", text}, options);
}

// "NAME GROUP:BINDING>SET:INDEX" for each resource.
std::vector<std::string> Places(const Result& result, size_t entry_point = 0) {
  EXPECT_TRUE(result.ok()) << Messages(result);
  const auto pair = [](uint32_t a, uint32_t b) {
    return std::to_string(a) + ':' + std::to_string(b);
  };
  std::vector<std::string> places;
  for (const Resource& resource : result.reflection.entry_points.at(entry_point).resources) {
    places.push_back(resource.name + ' ' +
                     pair(resource.binding->group, resource.binding->binding) + '>' +
                     pair(resource.slot.set, resource.slot.index));
  }
  return places;
}

constexpr std::string_view kResources = R"(
@group(0) @binding(0) var<uniform> scale: f32;
@group(0) @binding(1) var<storage, read_write> data: array<f32>;
@group(1) @binding(0) var video: texture_external;
@compute @workgroup_size(1) fn both() { data[1] = scale * textureLoad(video, vec2(0)).r; }
@compute @workgroup_size(1) fn one() { data[0] = 1; }
)";

TEST(Bindings, MoveSlotsAndKeepTheSourcesNumbers) {
  const Result result =
      CompileWgsl(kResources, {.target = Target::kSpirvAssembly,
                               .bindings = {{{0, 1}, {9, 9}}, {{0, 1}, {3, 7}}, {{5, 5}, {0, 0}}}});
  EXPECT_THAT(Places(result), ElementsAre("scale 0:0>0:0", "data 0:1>3:7", "video 1:0>1:0"));
  EXPECT_THAT(Places(result, 1), ElementsAre("data 0:1>3:7"));
  EXPECT_THAT(result.code, HasSubstr("%data DescriptorSet 3"));
  EXPECT_THAT(result.code, HasSubstr("%data Binding 7"));
}

TEST(Bindings, NameAnIndexInTheResourcesOwnTableOfMetal) {
  const Result result = CompileWgsl(
      kResources, {.target = Target::kMsl, .bindings = {{{0, 1}, {0, 0}}, {{1, 0}, {0, 0}}}});
  EXPECT_THAT(Places(result), ElementsAre("scale 0:0>0:1", "data 0:1>0:0", "video 1:0>0:0"));
  EXPECT_THAT(result.code, HasSubstr("data [[buffer(0)]]"));
  EXPECT_THAT(result.code, HasSubstr("arguments [[buffer(30)]]"));
}

TEST(Bindings, CannotCollideWithinAnEntryPoint) {
  Options options = {.bindings = {{{0, 1}, {0, 0}}}};
  EXPECT_THAT(Messages(CompileWgsl(kResources, options)),
              HasSubstr("a.wgsl:3:48: error: 'both' uses 'scale' and 'data', which both go to "
                        "binding 0 of set 0"));
  options.entry_point = "one";
  EXPECT_TRUE(CompileWgsl(kResources, options).ok());
}

TEST(Bindings, MustSuitMetalsTables) {
  const auto move = [](Binding scale, Binding data) {
    return Messages(CompileWgsl(
        kResources, {.target = Target::kMsl, .bindings = {{{0, 0}, scale}, {{0, 1}, data}}}));
  };
  EXPECT_THAT(move({0, 4}, {0, 4}), HasSubstr("which both go to index 4"));
  EXPECT_THAT(move({1, 4}, {0, 5}), HasSubstr("a.wgsl:2:36: error: 'scale' cannot go to group 1"));
  EXPECT_THAT(move({0, 4}, {0, 31}), HasSubstr("Metal has 31 buffer slots"));
}

TEST(Bindings, IncludeABufferWhoseViewIsNotUsed) {
  EXPECT_THAT(Places(CompileWgsl("@group(0) @binding(0) var<storage> b: buffer<4>;"
                                 "@fragment fn f() { _ = bufferView<u32>(&b, 0); }")),
              ElementsAre("b 0:0>0:0"));
}

TEST(ExternalTextures, AddResourcesThatCanBeMoved) {
  const Result result = CompileWgsl(kResources, {.bindings = {{{1, 2}, {2, 0}}},
                                                 .external_textures = {{{1, 0}, {1, 1}, {1, 2}}}});
  EXPECT_THAT(Places(result),
              ElementsAre("scale 0:0>0:0", "data 0:1>0:1", "video 1:0>1:0",
                          "video.second_plane 1:1>1:1", "video.parameters 1:2>2:0"));
  EXPECT_THAT(Places(result, 1), ElementsAre("data 0:1>0:1"));
  const std::vector<Resource>& resources = result.reflection.entry_points[0].resources;
  EXPECT_TRUE(resources[2].texture.external);

  // Hosts are written against this layout.
  const DataType& block = result.reflection.types[resources[4].type];
  std::vector<uint32_t> offsets;
  offsets.reserve(block.members.size());
  for (const DataType::Member& member : block.members) offsets.push_back(member.offset);
  EXPECT_THAT(offsets, ElementsAre(0, 4, 8, 16, 48, 96, 144, 176));
  EXPECT_EQ(block.size, 208U);
}

TEST(ExternalTextures, AreWholeEvenIfOnlyMentioned) {
  for (const std::string body : {"_ = t;", "return; _ = t;", "_ = textureDimensions(t);"}) {
    const std::string text =
        "@group(0) @binding(0) var t: texture_external; @fragment fn f() {" + body + '}';
    for (const Target target : {Target::kSpirv, Target::kMsl}) {
      const Options options = {.target = target, .external_textures = {{{0, 0}, {0, 1}, {0, 2}}}};
      EXPECT_EQ(Places(CompileWgsl(text, options)).size(), 3U) << body;
    }
  }
}

TEST(ExternalTextures, NeedFreeBindingsAndMustAllBeListed) {
  for (const Target target : {Target::kSpirv, Target::kMsl}) {
    const auto split = [&](const ExternalTexture& texture) {
      return Messages(CompileWgsl(kResources, {.target = target, .external_textures = {texture}}));
    };
    EXPECT_THAT(split({{1, 0}, {1, 1}, {0, 0}}),
                HasSubstr("'scale' and 'video.parameters', which both have @group(0) @binding(0)"));
    EXPECT_THAT(split({{2, 0}, {2, 1}, {2, 2}}), HasSubstr("'video' needs them too"));
  }
}

TEST(PipelineErrors, FollowTheOverrides) {
  struct Row {
    std::string_view body;
    double right, wrong;
    std::string_view message;
  };
  for (const Row& row : std::vector<Row>{
           {"_ = bufferView<f32>(&b, o);", 4, -4, "cannot be negative"},
           {"_ = bufferView<vec2f>(&b, o);", 8, 4, "multiple of 8"},
           {"_ = bufferView<f32>(&b, o);", 28, 32, "runs past its end"},
           {"_ = bufferArrayView<array<vec2f>>(&b, 0, o);", 8, 0, "at least 8"},
           {"_ = bufferArrayView<array<vec2f>>(&b, 0, o);", 16, 12, "plus a multiple of 8"},
           {"_ = bufferArrayView<array<f32>>(&b, 16, o);", 16, 20, "runs past its end"},
           {"_ = bufferView<vec4f>(&sized, 0);", 16, 12, "runs past its end"},
           {"_ = &sized;", 8, 6, "a multiple of 4"},
           {"view(&b);", 28, 32, "runs past its end"},
           {"_ = bufferView<vec2u>(&b, 0)[o];", 1, 2, "out of range"},
           {"_ = bufferView<array<u32>>(&b, 0)[o];", 99, -1, "out of range"},
           // A constant index into a runtime-sized view is clamped, whatever the buffer's size.
           {"_ = bufferView<array<u32>>(&b, 0)[99] / u32(o);", 1, 0, "zero"},
           {"_ = bufferView<array<u32>>(&sized, 0)[99];", 4, 6, "a multiple of 4"},
           {"_ = 1 / o;", 1, 0, "zero"},
       }) {
    const std::string text =
        "override o: i32; var<workgroup> b: buffer<32>; var<workgroup> sized: buffer<o>;"
        "fn view(p: ptr<workgroup, buffer>) { _ = bufferView<f32>(p, o); }"
        "@compute @workgroup_size(1) fn f() {" +
        std::string(row.body) + '}';
    EXPECT_THAT(Messages(CompileWgsl(text, {.overrides = {{"o", row.right}}})), IsEmpty());
    EXPECT_THAT(Messages(CompileWgsl(text, {.overrides = {{"o", row.wrong}}})),
                HasSubstr(std::string(row.message)))
        << row.body;
  }
}

TEST(PipelineErrors, IncludeAWorkgroupThatSubgroupsDoNotFill) {
  constexpr std::string_view kText = R"(enable subgroup_size_control;
    override size = 4u;
    @compute @workgroup_size(12, 4) @subgroup_size(8) fn fixed() {}
    @compute @workgroup_size(12, 4) @subgroup_size(size) fn chosen() {})";
  const auto refused = HasSubstr("must be a multiple of @subgroup_size");
  EXPECT_TRUE(Check({Language::kWgsl, "a.wgsl", kText}).ok());
  EXPECT_THAT(Messages(CompileWgsl(kText, {.entry_point = "fixed"})), refused);
  EXPECT_TRUE(CompileWgsl(kText, {.entry_point = "chosen"}).ok());
  EXPECT_THAT(Messages(CompileWgsl(kText, {.entry_point = "chosen", .overrides = {{"size", 8}}})),
              refused);
}

TEST(PipelineErrors, IncludeAMissingOverrideThatNothingEvaluates) {
  for (const std::string body :
       {"return; _ = o;", "_ = false && o;", "_ = skips;", "return; _ = p;"}) {
    const std::string text =
        "override o: bool; override skips = false && o; var<private> p = o;"
        "@fragment fn f() {" +
        body + '}';
    EXPECT_THAT(Messages(CompileWgsl(text)), HasSubstr("'o' has no default")) << body;
    EXPECT_TRUE(CompileWgsl(text, {.overrides = {{"o", 1}}}).ok()) << body;
  }
}

}  // namespace
}  // namespace refract
