#include "runtime/metal_cpu/raster/coverage.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace refract::runtime::metal_cpu::raster {
namespace {

constexpr Point Sixteenths(double x, double y) { return {x / 16, y / 16}; }

constexpr Point kOneSample[] = {Sixteenths(8, 8)};
constexpr Point kTwoSamples[] = {Sixteenths(12, 12), Sixteenths(4, 4)};
constexpr Point kFourSamples[] = {Sixteenths(6, 2), Sixteenths(14, 6), Sixteenths(2, 10),
                                  Sixteenths(10, 14)};
constexpr Point kEightSamples[] = {Sixteenths(9, 5),   Sixteenths(7, 11), Sixteenths(13, 9),
                                   Sixteenths(5, 3),   Sixteenths(3, 13), Sixteenths(1, 7),
                                   Sixteenths(11, 15), Sixteenths(15, 1)};

Rectangle BoundsOf(std::span<const Point> polygon, Rectangle scissor) {
  const auto [left, right] = std::ranges::minmax(polygon, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(polygon, {}, &Point::y);
  const auto column = [&](double x) {
    return static_cast<uint32_t>(std::clamp<double>(x, scissor.left, scissor.right));
  };
  const auto row = [&](double y) {
    return static_cast<uint32_t>(std::clamp<double>(y, scissor.top, scissor.bottom));
  };
  return {column(left.x), row(top.y), column(std::ceil(right.x)), row(std::ceil(bottom.y))};
}

}  // namespace

std::span<const Point> SamplePositions(uint32_t count) {
  const std::span<const Point> patterns[] = {kOneSample, kTwoSamples, kFourSamples, kEightSamples};
  for (const std::span<const Point> pattern : patterns) {
    if (pattern.size() == count) return pattern;
  }
  return {};
}

Coverage::GridPoint::GridPoint(Point point)
    : x(static_cast<int64_t>(point.x * kSubpixels)),
      y(static_cast<int64_t>(point.y * kSubpixels)) {}

Coverage::Coverage(std::span<const Point> polygon, std::span<const Point> samples,
                   Rectangle scissor)
    : samples_(samples) {
  int64_t area = 0;
  for (size_t last = 2; last < polygon.size(); ++last) {
    fan_.push_back({GridPoint(polygon[0]), GridPoint(polygon[last - 1]), GridPoint(polygon[last])});
    area += TwiceArea(fan_.back());
  }
  if (area == 0) return;
  bounds_ = BoundsOf(polygon, scissor);
  if (area > 0) return;
  winding_ = Winding::kCounterclockwise;
  for (Corners& corners : fan_) std::swap(corners[1], corners[2]);
}

SampleMask Coverage::At(Pixel pixel) const {
  if (!bounds_.Contains(pixel)) return 0;
  SampleMask mask = 0;
  for (size_t sample = 0; sample < samples_.size(); ++sample) {
    const GridPoint point(pixel.At(samples_[sample]));
    const auto covers = [&](const Corners& corners) { return Covers(corners, point); };
    if (std::ranges::any_of(fan_, covers)) mask |= 1u << sample;
  }
  return mask;
}

// The area is positive if the corners run clockwise.
int64_t Coverage::TwiceArea(const Corners& corners) {
  const auto& [a, b, c] = corners;
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool Coverage::Covers(const Corners& corners, GridPoint point) {
  for (size_t index = 0; index < corners.size(); ++index) {
    const GridPoint from = corners[index];
    const GridPoint to = corners[(index + 1) % corners.size()];
    // In a clockwise triangle, a left edge runs upwards and a top edge runs to the right.
    const bool is_top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
    const int64_t side = TwiceArea({from, to, point});
    if (side < 0 || (side == 0 && !is_top_or_left)) return false;
  }
  return true;
}

}  // namespace refract::runtime::metal_cpu::raster
