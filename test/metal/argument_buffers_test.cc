// Where argument buffers put each resource. The files in argument_buffers/ run such code.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/concat.h"
#include "refract/compiler.h"
#include "support/messages.h"

namespace refract {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Only the vertex stage has the immediate and `view`, and both need the length of `points`.
constexpr std::string_view kStages = R"(
    var<immediate> shift: vec4f;
    @group(0) @binding(5) var<uniform> view: vec4f;
    @group(0) @binding(1) var<storage> points: array<vec4f>;
    @group(2) @binding(0) var image: texture_2d<f32>;
    @vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return points[i] + view + shift;
    }
    @fragment fn f(@builtin(sample_mask) i: u32) -> @location(0) vec4f {
      return points[i] + textureLoad(image, vec2(0), 0);
    })";

// Such as "v: view=0+40, 0:48". Each resource has its index and offset, and each block its size.
std::vector<std::string> PlacesOf(Options options) {
  options.target = Target::kMsl;
  options.msl_argument_buffers = true;
  const Result result = Compile({Language::kWgsl, "test", kStages}, options);
  if (!result.ok()) return {Messages(result)};
  EXPECT_TRUE(result.reflection.msl.argument_buffers);
  std::vector<std::string> lines;
  for (const EntryPoint& entry_point : result.reflection.entry_points) {
    std::string& line = lines.emplace_back(entry_point.name + ':');
    for (const Resource& resource : entry_point.resources) {
      EXPECT_EQ(resource.slot.kind, Slot::Kind::kBlock);
      Append(line, ' ', resource.name, '=', resource.slot.index, '+', resource.slot.offset);
    }
    line += ',';
    for (const ArgumentBlock& block : entry_point.blocks) {
      Append(line, ' ', block.slot.index, ':', block.size);
    }
  }
  return lines;
}

TEST(MslArgumentBuffers, PlaceAResourceByItsBindingAlone) {
  constexpr const char* kFragment = "f: points=0+8 image=2+0, 30:4 0:16 2:8";
  EXPECT_THAT(PlacesOf({}),
              ElementsAre("v: shift=29+0 view=0+40 points=0+8, 29:16 30:4 0:48", kFragment));
  EXPECT_THAT(PlacesOf({.entry_point = "f"}), ElementsAre(kFragment));
}

TEST(MslArgumentBuffers, FollowTheListedBindings) {
  EXPECT_THAT(PlacesOf({.entry_point = "f", .bindings = {{{2, 0}, {30, 3}}}}),
              ElementsAre("f: points=0+8 image=30+24, 29:4 0:16 30:32"));
  EXPECT_THAT(PlacesOf({.entry_point = "f", .msl_arguments_slot = 1}),
              ElementsAre("f: points=0+8 image=2+0, 1:4 0:16 2:8"));
}

TEST(MslArgumentBuffers, RefuseWhatHasNoPlace) {
  const auto moving_image_to = [](Binding place) {
    return PlacesOf({.bindings = {{{2, 0}, place}}}).front();
  };
  EXPECT_THAT(moving_image_to({31, 0}), HasSubstr("'image' cannot go to group 31"));
  EXPECT_THAT(moving_image_to({1, 65535}), HasSubstr("v: shift"));
  EXPECT_THAT(moving_image_to({1, 65536}), HasSubstr("has room for 65536 bindings"));
  EXPECT_THAT(moving_image_to({0, 1}), HasSubstr("both go to byte 8 of argument buffer 0"));
  EXPECT_THAT(PlacesOf({.msl_immediate_slot = 2}), ElementsAre(HasSubstr("'image' goes there")));
}

// Compiles a kernel that has `count` pointers into one space, after the parameters in `first`.
Result WithBuffers(int count, Options options = {}, std::string_view space = "global",
                   std::string_view first = "") {
  std::string text = Concat("kernel void k(", first);
  for (int index = 0; index < count; ++index) {
    Append(text, index == 0 ? "" : ", ", space, " int* b", index);
  }
  options.target = Target::kMsl;
  return Compile({Language::kOpenCl, "test", text + ") {}"}, options);
}

bool TakesAddresses(const Result& result) {
  EXPECT_EQ(Messages(result), "");
  const Slot last = result.reflection.entry_points.at(0).resources.back().slot;
  EXPECT_EQ(result.reflection.msl.argument_buffers, last.kind == Slot::Kind::kBlock);
  // The host has to make only the arguments resident, and not every buffer.
  EXPECT_FALSE(result.reflection.features.Has(Feature::kAddresses));
  return last.kind == Slot::Kind::kBlock;
}

TEST(MslKernels, TakeAddressesOnceTheSlotsRunOut) {
  EXPECT_FALSE(TakesAddresses(WithBuffers(31)));
  EXPECT_TRUE(TakesAddresses(WithBuffers(32)));
  EXPECT_FALSE(TakesAddresses(WithBuffers(30, {}, "global", "int n, ")));
  EXPECT_TRUE(TakesAddresses(WithBuffers(31, {}, "global", "int n, ")));
  EXPECT_TRUE(TakesAddresses(WithBuffers(31, {.msl_arguments_slot = 4})));

  const Options macos = {.metal_platform = MetalPlatform::kMacOs};
  EXPECT_FALSE(TakesAddresses(WithBuffers(14, macos, "constant")));
  EXPECT_TRUE(TakesAddresses(WithBuffers(15, macos, "constant")));
  EXPECT_FALSE(TakesAddresses(WithBuffers(15, {}, "constant")));
}

TEST(MslKernels, TakeAddressesAsTheOptionsInsist) {
  const Result result = WithBuffers(2, {.pointers = PointerMode::kAddresses}, "global", "char c, ");
  ASSERT_TRUE(TakesAddresses(result));
  const EntryPoint& kernel = result.reflection.entry_points[0];
  EXPECT_EQ(kernel.resources[1].slot.offset, 8);
  EXPECT_EQ(kernel.resources[2].slot.offset, 16);
  EXPECT_EQ(kernel.blocks.at(0).size, 24);

  Options without_addresses;
  without_addresses.features.Remove(Feature::kAddresses);
  for (const Options& options : {without_addresses, {.pointers = PointerMode::kDescriptors}}) {
    EXPECT_THAT(Messages(WithBuffers(32, options)), HasSubstr("more than the 31 buffer slots"));
  }
}

}  // namespace
}  // namespace refract
