#include "runtime/metal_cpu/primitive_setup.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace refract::runtime::metal_cpu {

std::optional<Triangle> SetUp(const Primitive& primitive, const VertexStage& vertices,
                              const RenderState& state) {
  raster::Triangle corners;
  std::ranges::transform(primitive.vertices, corners.begin(), [&](size_t vertex) {
    return raster::ToWindow(vertices.PositionOf(vertex), state.viewport);
  });
  std::vector<raster::Point> polygon = raster::Clip(corners);
  if (polygon.empty()) return std::nullopt;

  // The interpolator needs a triangle with an area. So we move the corners that repeat the first
  // one, along the directions in which nothing must change.
  if (primitive.kind == Primitive::Kind::kPoint) {
    polygon = raster::SquareAround(polygon.front(), vertices.PointSizeOf(primitive.vertices[0]));
    corners[1].x += corners[1].w;
    corners[2].y += corners[2].w;
  } else if (primitive.kind == Primitive::Kind::kLine) {
    raster::Parallelogram line = raster::ParallelogramAround(polygon);
    polygon = std::move(line.polygon);
    corners[2].x += line.thickness.x;
    corners[2].y += line.thickness.y;
  }
  Triangle triangle = {primitive,
                       {polygon, raster::SamplePositions(state.samples), state.scissor},
                       {corners, state.viewport}};
  raster::Interpolator& interpolator = triangle.interpolator;
  if (interpolator.is_edge_on()) return std::nullopt;
  if (primitive.kind != Primitive::Kind::kTriangle) return triangle;

  triangle.faces_front = triangle.coverage.winding() == state.front;
  if (state.cull == (triangle.faces_front ? Cull::kFront : Cull::kBack)) return std::nullopt;
  if (state.depth && state.depth->format().is_depth()) {
    double farthest = 0;
    for (const raster::Point point : polygon)
      farthest = std::max(farthest, interpolator.ClampedDepth(point));
    interpolator.set_depth_bias(raster::DepthBias(state.test.depth, state.depth->format(),
                                                  interpolator.DepthSlope(), farthest));
  }
  return triangle;
}

}  // namespace refract::runtime::metal_cpu
