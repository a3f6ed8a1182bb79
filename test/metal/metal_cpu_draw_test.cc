// Draws with the hand-written functions of kernels/render.metal, on a row of two pixels.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <string_view>

#include "drawing_support.h"
#include "platform/files.h"

namespace refract::runtime {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view kFunctions[] = {
    "scene::place", "cover",    "same_struct", "other_struct", "fetch",    "discard_left",
    "late",         "early",    "divergent",   "unwritten",    "mistyped", "integers",
    "sprite",       "overflow", "farther",     "after_loop"};

class MetalCpuDraw : public testing::Test {
 protected:
  // Every function is given `marks_`, whether or not it takes a buffer.
  static Program& LoadedProgram() {
    static const std::unique_ptr<Program> program = [] {
      Reflection reflection;
      for (const std::string_view name : kFunctions) {
        reflection.entry_points.push_back(
            {.name = std::string(name),
             .target_name = std::string(name),
             .resources = {{.name = "marks", .writable = true, .slot = {Slot::Kind::kBuffer}}}});
      }
      static Canvas canvas;
      return canvas.device().CreateProgram(platform::ReadFile("kernels/render.metal"), reflection);
    }();
    return *program;
  }

  // Returns the color frame.
  Floats Draw(std::string_view vertex, std::string_view fragment) {
    const auto shader = [&](std::string_view name) -> Drawing::Shader {
      const auto index = static_cast<size_t>(std::ranges::find(kFunctions, name) - kFunctions);
      return {&LoadedProgram(), index, {marks_}};
    };
    drawing_.vertex = shader(vertex);
    drawing_.fragment = shader(fragment);
    canvas_.device().Draw(drawing_);
    return FloatsIn(*drawing_.colors[0]);
  }

  void ExpectError(std::string_view vertex, std::string_view fragment, const std::string& message) {
    EXPECT_THAT([&] { Draw(vertex, fragment); }, ThrowsMessage<DriverError>(HasSubstr(message)));
  }

  Canvas canvas_;
  BufferRange marks_ = canvas_.NewBuffer({0, 0, 0, 0});
  // At the two centers, the second vertex weighs 1/8 and 3/8, and the third weighs 1/4.
  Drawing drawing_ = {.vertex_count = 3,
                      .instance_count = 1,
                      .inputs = {canvas_.NewInput(0, 2, {-1, -1, 3, -1, -1, 3}),
                                 canvas_.NewInput(2, 2, {0, 0, 0, 8, 0, 0})},
                      .colors = {canvas_.NewFrame("rgba32float", {2, 1, 1}, 9)}};
};

// The tint's fourth lane is not in the buffer, so it is 1. An integer is flat without saying so.
TEST_F(MetalCpuDraw, PassesOneStructBetweenTheStages) {
  EXPECT_THAT(Draw("scene::place", "same_struct"), ElementsAre(-0.5, 1, 1, 5, 0.5, 3, 1, 5));
}

TEST_F(MetalCpuDraw, MatchesVaryingsByNameAndInterpolatesAsTheFragmentFunctionSays) {
  EXPECT_THAT(Draw("scene::place", "other_struct"),
              ElementsAre(5, -1, 0.125, 0.25, 5, -1, 0.375, 0.25));
}

TEST_F(MetalCpuDraw, RunsForEachSampleAndReadsWhatEarlierTrianglesDrew) {
  drawing_.colors = {canvas_.NewFrame("rgba32float", {1, 1, 1}, 9, /*samples=*/2)};
  drawing_.instance_count = 2;
  EXPECT_THAT(Draw("cover", "fetch"), ElementsAre(11, 0.75, 0.75, 2, 11, 0.25, 0.25, 2));
}

// The quad's lower row is outside the frame, so the discard makes a third helper.
TEST_F(MetalCpuDraw, DropsOnlyTheWritesThatFollowADiscard) {
  EXPECT_THAT(Draw("cover", "discard_left"), ElementsAre(9, 9, 9, 9, 3, 3, 3, 3));
  EXPECT_THAT(FloatsIn(marks_), ElementsAre(1, 1, 0, 1));
}

TEST_F(MetalCpuDraw, RunsAHiddenFragmentUnlessTheTestsAreEarly) {
  drawing_.depth = canvas_.NewFrame("depth32float", {2, 1, 1}, 0.25);
  Draw("cover", "early");
  EXPECT_THAT(FloatsIn(marks_), ElementsAre(0, 0, 0, 0));
  Draw("cover", "late");
  EXPECT_THAT(FloatsIn(marks_), ElementsAre(1, 1, 0, 0));
  EXPECT_THAT(FloatsIn(*drawing_.depth), ElementsAre(0.25, 0.25));
}

TEST_F(MetalCpuDraw, WritesDepthInAnEarlyTest) {
  drawing_.depth = canvas_.NewFrame("depth32float", {2, 1, 1}, 1);
  Draw("cover", "early");
  EXPECT_THAT(FloatsIn(marks_), ElementsAre(1, 1, 0, 0));
  EXPECT_THAT(FloatsIn(*drawing_.depth), ElementsAre(0.5, 0.5));
}

TEST_F(MetalCpuDraw, BringsAQuadTogetherAfterALoop) {
  EXPECT_THAT(Draw("cover", "after_loop"), ElementsAre(0, 1, 3, 4, 1, 1, 5, 6));
}

TEST_F(MetalCpuDraw, GivesGarbageForADerivativeInDivergentCode) {
  for (const float value : Draw("cover", "divergent")) EXPECT_GT(std::abs(value), 1e9);
}

TEST_F(MetalCpuDraw, RefusesWhatMetalWouldNotLink) {
  ExpectError("scene::place", "unwritten",
              "reads [[user(missing)]], which 'scene::place' does not write");
  ExpectError("scene::place", "mistyped",
              "reads tint as float4, but 'scene::place' writes it as half4");
  ExpectError("cover", "integers", "is a uint4, but its attachment has the format rgba32float");
  ExpectError("cover", "cover", "no fragment function named 'cover'");
  drawing_.inputs[1].scalar = ScalarType::kI32;
  ExpectError("scene::place", "late", "'tint' is a half4, but the draw gives it another kind");
  drawing_.inputs.pop_back();
  ExpectError("scene::place", "late", "the draw puts nothing in 'tint' [[attribute(2)]]");
}

TEST_F(MetalCpuDraw, NamesWhatItLacks) {
  ExpectError("cover", "sprite", "metal-cpu has no [[point_coord]] for 'at' of 'sprite'");
  const auto load = [&](const std::string& parameter) {
    canvas_.device().CreateProgram("fragment void f(" + parameter + ") {}", {});
  };
  EXPECT_THAT([&] { load("sampler s"); },
              ThrowsMessage<Unsupported>(HasSubstr("an attribute on the parameter 's' of 'f'")));
  EXPECT_THAT([&] { load("sampler s [[sampler(kFirst)]]"); },
              ThrowsMessage<Unsupported>(HasSubstr("the slot of 's' to be a number")));
}

TEST_F(MetalCpuDraw, TrapsWhatIsUndefined) {
  ExpectError("cover", "overflow", "trapped 'overflow': conversion of a float");
  ExpectError("cover", "farther", "a [[depth(less)]] that is greater");
  drawing_.vertex_count = 6;
  ExpectError("scene::place", "late", "a fetch of 'point' from past the end of its buffer");
}

}  // namespace
}  // namespace refract::runtime
