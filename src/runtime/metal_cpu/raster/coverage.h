// Decides which samples a polygon covers.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/metal_cpu/raster/raster.h"

namespace refract::runtime::metal_cpu::raster {

// Metal's standard positions, as offsets in a pixel. The result is empty unless there are 1, 2, 4
// or 8 samples.
std::span<const Point> SamplePositions(uint32_t count);

// The arithmetic is exact. A sample that lies on an edge is covered only if that is a top or a left
// edge, so two polygons that share an edge cover each of its samples once.
class Coverage {
 public:
  // Takes a polygon from Clip. The sample positions must outlive this object.
  Coverage(std::span<const Point> polygon, std::span<const Point> samples, Rectangle scissor);

  // No pixel outside these bounds is covered.
  Rectangle bounds() const { return bounds_; }
  Winding winding() const { return winding_; }
  SampleMask At(Pixel pixel) const;

 private:
  struct GridPoint {
    explicit GridPoint(Point point);
    int64_t x;
    int64_t y;
  };
  using Corners = std::array<GridPoint, 3>;

  static int64_t TwiceArea(const Corners& corners);
  static bool Covers(const Corners& corners, GridPoint point);

  std::span<const Point> samples_;
  std::vector<Corners> fan_;  // The polygon, as clockwise triangles.
  Rectangle bounds_;
  Winding winding_ = Winding::kClockwise;
};

}  // namespace refract::runtime::metal_cpu::raster
