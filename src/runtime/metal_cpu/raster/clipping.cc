#include "runtime/metal_cpu/raster/clipping.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace refract::runtime::metal_cpu::raster {
namespace {

// How many pixels a polygon may reach from the origin. Coverage's integers cannot overflow then.
constexpr double kGuardBand = 1 << 20;
constexpr double kMaxPointSize = 511;  // From Apple's feature set tables.

double Snap(double coordinate) { return std::nearbyint(coordinate * kSubpixels) / kSubpixels; }

bool IsFinite(const Vertex& vertex) {
  return std::isfinite(vertex.x + vertex.y + vertex.z + vertex.w);
}

Vertex Between(const Vertex& from, const Vertex& to, double part) {
  Vertex vertex = {std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part),
                   std::lerp(from.z, to.z, part), std::lerp(from.w, to.w, part)};
  for (size_t index = 0; index < kMaxClipDistances; ++index) {
    vertex.clip_distances[index] =
        std::lerp(from.clip_distances[index], to.clip_distances[index], part);
  }
  return vertex;
}

// One step of Sutherland and Hodgman's algorithm. It keeps the part where `distance` is at least 0.
template <typename Distance>
void Cut(std::vector<Vertex>& polygon, Distance distance) {
  const auto is_inside = [&](const Vertex& vertex) { return distance(vertex) >= 0; };
  if (std::ranges::all_of(polygon, is_inside)) return;

  std::vector<Vertex> kept;
  for (size_t index = 0; index < polygon.size(); ++index) {
    const Vertex& start = polygon[index];
    const Vertex& end = polygon[(index + 1) % polygon.size()];
    if (is_inside(start)) kept.push_back(start);
    if (is_inside(start) == is_inside(end)) continue;
    // We always measure from the inside, so that two triangles cut a shared edge at the same point.
    const Vertex& inner = is_inside(start) ? start : end;
    const Vertex& outer = is_inside(start) ? end : start;
    kept.push_back(Between(inner, outer, distance(inner) / (distance(inner) - distance(outer))));
  }
  polygon = std::move(kept);
}

}  // namespace

Vertex ToWindow(Vertex vertex, const Viewport& viewport) {
  vertex.x = (vertex.w + vertex.x) / 2 * viewport.width + viewport.origin.x * vertex.w;
  vertex.y = (vertex.w - vertex.y) / 2 * viewport.height + viewport.origin.y * vertex.w;
  if (vertex.w > 0) {
    vertex.x = Snap(vertex.x / vertex.w) * vertex.w;
    vertex.y = Snap(vertex.y / vertex.w) * vertex.w;
  }
  return vertex;
}

std::vector<Point> Clip(const Triangle& triangle) {
  std::vector<Vertex> polygon(triangle.begin(), triangle.end());
  if (!std::ranges::all_of(polygon, IsFinite)) return {};
  Cut(polygon, [](const Vertex& vertex) { return vertex.z; });
  Cut(polygon, [](const Vertex& vertex) { return vertex.w - vertex.z; });
  for (const double side : {-1, 1}) {
    Cut(polygon, [&](const Vertex& vertex) { return kGuardBand * vertex.w + side * vertex.x; });
    Cut(polygon, [&](const Vertex& vertex) { return kGuardBand * vertex.w + side * vertex.y; });
  }
  for (size_t index = 0; index < kMaxClipDistances; ++index) {
    Cut(polygon, [&](const Vertex& vertex) { return vertex.clip_distances[index]; });
  }

  std::vector<Point> points;
  for (const Vertex& vertex : polygon) {
    // A triangle that passes through the eye is seen edge on.
    if (!IsFinite(vertex) || vertex.w <= 0) return {};
    const auto project = [&](double coordinate) {
      return Snap(std::clamp(coordinate / vertex.w, -kGuardBand, kGuardBand));
    };
    points.push_back({project(vertex.x), project(vertex.y)});
  }
  return points;
}

std::vector<Point> SquareAround(Point center, double size) {
  if (std::isnan(size) || size <= 0) return {};
  const double reach = Snap(std::min(size, kMaxPointSize) / 2);
  const auto [x, y] = center;
  return {{x - reach, y - reach},
          {x + reach, y - reach},
          {x + reach, y + reach},
          {x - reach, y + reach}};
}

Parallelogram ParallelogramAround(std::span<const Point> line) {
  const auto [left, right] = std::ranges::minmax(line, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(line, {}, &Point::y);
  const bool is_steep = bottom.y - top.y > right.x - left.x;
  const Point thickness = is_steep ? Point{1, 0} : Point{0, 1};
  const auto beside = [&](Point end, double side) -> Point {
    return {end.x + side * thickness.x, end.y + side * thickness.y};
  };
  const Point first = is_steep ? top : left;
  const Point last = is_steep ? bottom : right;
  return {{beside(first, -0.5), beside(last, -0.5), beside(last, 0.5), beside(first, 0.5)},
          thickness};
}

}  // namespace refract::runtime::metal_cpu::raster
