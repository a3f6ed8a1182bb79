#include "runtime/metal_cpu/raster/interpolation.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>

namespace refract::runtime::metal_cpu::raster {
namespace {

double Sum(const Weights& weights) { return weights[0] + weights[1] + weights[2]; }

Weights Normalize(Weights weights) {
  const double sum = Sum(weights);
  for (double& weight : weights) weight /= sum;
  return weights;
}

Weights Scale(Weights weights, const Triangle& triangle, double Vertex::* coordinate) {
  for (size_t index = 0; index < weights.size(); ++index) {
    weights[index] *= triangle[index].*coordinate;
  }
  return weights;
}

}  // namespace

Interpolator::Interpolator(const Triangle& triangle, const Viewport& viewport)
    : triangle_(triangle), viewport_(viewport) {
  for (size_t index = 0; index < triangle.size(); ++index) {
    const Vertex& a = triangle[(index + 1) % 3];
    const Vertex& b = triangle[(index + 2) % 3];
    adjugate_[index] = {a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
    determinant_ += adjugate_[index][2] * triangle[index].w;
  }
}

Weights Interpolator::OverW(Point point) const {
  Weights weights{};
  for (size_t index = 0; index < weights.size(); ++index) {
    const auto& [per_x, per_y, at_origin] = adjugate_[index];
    weights[index] = (per_x * point.x + per_y * point.y + at_origin) / determinant_;
  }
  return weights;
}

Weights Interpolator::InPerspective(Point point) const { return Normalize(OverW(point)); }

Weights Interpolator::OnScreen(Point point) const {
  return Normalize(Scale(OverW(point), triangle_, &Vertex::w));
}

double Interpolator::InverseW(Point point) const { return Sum(OverW(point)); }

double Interpolator::Depth(Point point) const {
  const double z_over_w = Sum(Scale(OverW(point), triangle_, &Vertex::z));
  return std::lerp(viewport_.near_depth, viewport_.far_depth, z_over_w) + depth_bias_;
}

double Interpolator::DepthSlope() const {
  const double origin = Depth({0, 0});
  return std::max(std::abs(Depth({1, 0}) - origin), std::abs(Depth({0, 1}) - origin));
}

double Interpolator::ClampedDepth(Point point) const {
  const auto [low, high] = std::minmax(viewport_.near_depth, viewport_.far_depth);
  return std::clamp(Depth(point), low, high);
}

Point Centroid(Pixel pixel, SampleMask covered, std::span<const Point> samples) {
  if (covered == 0 || std::popcount(covered) == std::ssize(samples)) return pixel.center();
  return pixel.At(samples[static_cast<size_t>(std::countr_zero(covered))]);
}

}  // namespace refract::runtime::metal_cpu::raster
