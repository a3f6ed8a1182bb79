// Maps a triangle to the window, and cuts off the parts that must not be drawn.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "runtime/metal_cpu/raster/raster.h"

namespace refract::runtime::metal_cpu::raster {

inline constexpr size_t kMaxClipDistances = 8;

// A position in homogeneous coordinates.
struct Vertex {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;
  std::array<double, kMaxClipDistances> clip_distances{};
};

using Triangle = std::array<Vertex, 3>;

// Maps a vertex from clip space, so that x / w and y / w are its place in the window, snapped to
// the subpixel grid. We cannot divide by w yet, since the vertex may lie behind the eye.
Vertex ToWindow(Vertex vertex, const Viewport& viewport);

// Takes vertices from ToWindow. Returns the convex polygon in which z is between 0 and w and no
// clip distance is negative. It is empty if a coordinate is not finite.
//
// As on a GPU, the polygon may reach far outside the viewport, and a scissor cuts off the rest.
std::vector<Point> Clip(const Triangle& triangle);

// Returns the polygon that a point of that size covers. It is empty unless the size is positive.
std::vector<Point> SquareAround(Point center, double size);

// A line is drawn as a parallelogram, which is one pixel thick along the axis that the line crosses
// more steeply.
struct Parallelogram {
  std::vector<Point> polygon;
  Point thickness;  // This is (1, 0) or (0, 1).
};

// Takes what Clip leaves of a triangle that lies on one line. That must not be empty.
Parallelogram ParallelogramAround(std::span<const Point> line);

}  // namespace refract::runtime::metal_cpu::raster
