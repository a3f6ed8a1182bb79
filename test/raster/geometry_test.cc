// Clipping, coverage and interpolation.
#include <gmock/gmock.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <string>
#include <vector>

#include "runtime/metal_cpu/raster/clipping.h"
#include "runtime/metal_cpu/raster/coverage.h"
#include "runtime/metal_cpu/raster/interpolation.h"

namespace refract::runtime::metal_cpu::raster {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pointwise;
using testing::UnorderedElementsAre;

constexpr Viewport kViewport = {.width = 4, .height = 4};
constexpr Rectangle kArea = {0, 0, 4, 4};

Point Project(Vertex vertex, const Viewport& viewport) {
  vertex = ToWindow(vertex, viewport);
  return {vertex.x / vertex.w, vertex.y / vertex.w};
}

// The rows from the top, with a hexadecimal mask for each pixel.
std::string Picture(const std::vector<Point>& polygon, uint32_t samples = 1,
                    Rectangle scissor = kArea) {
  const Coverage coverage(polygon, SamplePositions(samples), scissor);
  std::string picture;
  for (uint32_t y = 0; y < kArea.bottom; ++y) {
    if (y > 0) picture += ' ';
    for (uint32_t x = 0; x < kArea.right; ++x) picture += ".123456789abcdef"[coverage.At({x, y})];
  }
  return picture;
}

auto IsNear(Weights weights) { return Pointwise(DoubleNear(1e-12), weights); }

TEST(Clipping, MapsClipSpaceToTheViewportWithYDown) {
  constexpr Viewport kInset = {.origin = {10, 20}, .width = 8, .height = 4};
  EXPECT_EQ(Project({-1, 1, 0, 1}, kInset), (Point{10, 20}));
  EXPECT_EQ(Project({2, -2, 0, 2}, kInset), (Point{18, 24}));
}

TEST(Clipping, SnapsToTheSubpixelGrid) {
  EXPECT_EQ(Project({0.0009, -0.0011, 0, 1}, kViewport), (Point{2, 2 + 1.0 / 256}));
}

TEST(Clipping, CutsAtTheNearAndFarPlanes) {
  EXPECT_THAT(Clip({{{0, 0, -1}, {8, 0, 3}, {0, 8, -1}}}),
              UnorderedElementsAre(Point{2, 0}, Point{4, 0}, Point{4, 4}, Point{2, 6}));
}

TEST(Clipping, CutsAtEachClipDistance) {
  Triangle triangle = {{{0, 0}, {8, 0}, {0, 8}}};
  triangle[0].clip_distances = {1, 0, 0, 0, 0, 0, 0, 1};
  triangle[1].clip_distances = {-3, 0, 0, 0, 0, 0, 0, 1};
  triangle[2].clip_distances = {1, 0, 0, 0, 0, 0, 0, -1};
  EXPECT_THAT(Clip(triangle),
              UnorderedElementsAre(Point{0, 0}, Point{2, 0}, Point{2, 4}, Point{0, 4}));
}

TEST(Clipping, DropsWhatIsBehindTheEyeOrNotFinite) {
  EXPECT_THAT(Clip({{{0, 0, 0, -1}, {-8, 0, 0, -1}, {0, -8, 0, -1}}}), IsEmpty());
  EXPECT_THAT(Clip({{{0, 0}, {8, 0}, {0, NAN}}}), IsEmpty());
  EXPECT_THAT(Clip({{{0, 0}, {8, 0}, {0, 0, 0, 0}}}), IsEmpty());
}

TEST(Clipping, KeepsAHugeTriangleWithinWhatCoverageCanTake) {
  EXPECT_EQ(Picture(Clip({{{-1e12, 2}, {1e12, 2}, {0, 1e12}}})), ".... .... 1111 1111");
}

// The third vertex is a direction, so the triangle is a strip that runs down without end.
TEST(Clipping, DrawsAVertexAtInfinity) {
  EXPECT_EQ(Picture(Clip({{{1, 1}, {3, 1}, {0, 1, 0, 0}}})), ".... .11. .11. .11.");
}

TEST(Coverage, TakesTopAndLeftEdgesInEitherWinding) {
  EXPECT_EQ(Picture({{0.5, 0.5}, {2.5, 0.5}, {2.5, 2.5}, {0.5, 2.5}}), "11.. 11.. .... ....");
  EXPECT_EQ(Picture({{0.5, 0.5}, {0.5, 2.5}, {2.5, 2.5}, {2.5, 0.5}}), "11.. 11.. .... ....");
}

TEST(Coverage, GivesEachSampleToOneTriangleOfAFan) {
  // The hub is on a sample, and the spokes run through others.
  const Point hub = {1.5625, 1.3125};
  std::vector<Point> rim;
  for (int step = 0; step < 8; ++step) {
    const double angle = step * std::numbers::pi / 4;
    rim.push_back(
        {hub.x + 8 * std::round(std::cos(angle)), hub.y + 8 * std::round(std::sin(angle))});
  }
  for (uint32_t index = 0; index < 16; ++index) {
    SampleMask seen = 0;
    for (size_t spoke = 0; spoke < rim.size(); ++spoke) {
      const Point triangle[] = {hub, rim[spoke], rim[(spoke + 1) % rim.size()]};
      const SampleMask mask =
          Coverage(triangle, SamplePositions(8), kArea).At({index % 4, index / 4});
      EXPECT_EQ(seen & mask, 0u);
      seen |= mask;
    }
    EXPECT_EQ(seen, 0xffu);
  }
}

TEST(Coverage, UsesTheStandardSamplePositions) {
  const std::vector<Point> upper_left = {{0, 0}, {1.5, 0}, {1.5, 1.5}, {0, 1.5}};
  EXPECT_EQ(Picture(upper_left, 4), "f5.. 31.. .... ....");
  EXPECT_EQ(Picture(upper_left, 2), "32.. 22.. .... ....");
  EXPECT_THAT(SamplePositions(3), IsEmpty());
}

TEST(Coverage, StaysInTheScissor) {
  EXPECT_EQ(Picture({{-9, -9}, {30, -9}, {-9, 30}}, 1, {1, 2, 4, 3}), ".... .... .111 ....");
}

TEST(Coverage, IsEmptyWithoutArea) {
  EXPECT_EQ(Picture({{0.5, 0.5}, {1.5, 1.5}, {3.5, 3.5}}), ".... .... .... ....");
  EXPECT_EQ(Picture({}), ".... .... .... ....");
}

TEST(Coverage, GivesTheWindingThatAViewerSees) {
  const Point right_then_down[] = {{0, 0}, {1, 0}, {1, 1}};
  const Point down_then_right[] = {{0, 0}, {0, 1}, {1, 1}};
  EXPECT_EQ(Coverage(right_then_down, {}, kArea).winding(), Winding::kClockwise);
  EXPECT_EQ(Coverage(down_then_right, {}, kArea).winding(), Winding::kCounterclockwise);
}

// In the window, its vertices are at (0, 0), (4, 0) and (0, 4). The second has a depth of 1.
constexpr Triangle kReceding = {{{0, 0, 0, 1}, {12, 0, 3, 3}, {0, 4, 0, 1}}};

TEST(Interpolation, WeighsAFarVertexLessInPerspective) {
  const Interpolator interpolator(kReceding, kViewport);
  EXPECT_THAT(interpolator.OnScreen({2, 1}), IsNear({0.25, 0.5, 0.25}));
  EXPECT_THAT(interpolator.InPerspective({2, 1}), IsNear({0.375, 0.25, 0.375}));
  EXPECT_DOUBLE_EQ(interpolator.InverseW({2, 1}), 2.0 / 3);
}

TEST(Interpolation, ExtendsPastTheTriangle) {
  EXPECT_THAT(Interpolator(kReceding, kViewport).OnScreen({-1, 0}), IsNear({1.25, -0.25, 0}));
}

TEST(Interpolation, MapsDepthLinearlyToTheViewportsRange) {
  const Interpolator interpolator(kReceding, {.near_depth = 0.5, .far_depth = 0.25});
  EXPECT_DOUBLE_EQ(interpolator.Depth({2, 1}), 0.375);
  EXPECT_DOUBLE_EQ(interpolator.Depth({-4, 0}), 0.75);
  EXPECT_DOUBLE_EQ(interpolator.ClampedDepth({-4, 0}), 0.5);
}

TEST(Interpolation, KnowsATriangleThatIsSeenEdgeOn) {
  EXPECT_TRUE(Interpolator({{{0, 0}, {1, 1}, {4, 4, 0, 2}}}, kViewport).is_edge_on());
  EXPECT_FALSE(Interpolator(kReceding, kViewport).is_edge_on());
}

TEST(Interpolation, PutsTheCentroidOnACoveredSample) {
  const auto at = [](SampleMask covered) { return Centroid({1, 2}, covered, SamplePositions(4)); };
  EXPECT_THAT((std::vector{at(0b1111), at(0), at(0b1100)}),
              ElementsAre(Point{1.5, 2.5}, Point{1.5, 2.5}, Point{1.125, 2.625}));
}

}  // namespace
}  // namespace refract::runtime::metal_cpu::raster
