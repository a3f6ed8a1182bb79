// Works out how much each vertex of a triangle weighs at a point of the window.
#pragma once

#include <array>
#include <span>

#include "runtime/metal_cpu/raster/clipping.h"
#include "runtime/metal_cpu/raster/raster.h"

namespace refract::runtime::metal_cpu::raster {

// One weight for each vertex. They add up to 1.
using Weights = std::array<double, 3>;

// It works on the whole triangle in homogeneous coordinates, as Olano and Greer describe, so
// clipping never has to make new values. A point may lie outside the triangle, as a helper's does.
class Interpolator {
 public:
  // Takes vertices from ToWindow.
  Interpolator(const Triangle& triangle, const Viewport& viewport);

  // Such a triangle has no weights, and must not be drawn.
  bool is_edge_on() const { return determinant_ == 0; }

  Weights InPerspective(Point point) const;
  Weights OnScreen(Point point) const;
  double InverseW(Point point) const;
  double Depth(Point point) const;
  // Rounding, or a point outside the triangle, can take Depth out of the viewport's range.
  double ClampedDepth(Point point) const;
  // The greatest change of the depth from one pixel to the next, along either axis.
  double DepthSlope() const;
  void set_depth_bias(double bias) { depth_bias_ = bias; }

 private:
  // The weights in perspective, each divided by the point's w. These are linear in the window.
  Weights OverW(Point point) const;

  Triangle triangle_;
  Viewport viewport_;
  std::array<std::array<double, 3>, 3> adjugate_{};  // Of the matrix of each vertex's x, y and w.
  double determinant_ = 0;
  double depth_bias_ = 0;
};

// A point that is in both the pixel and the primitive. It is the pixel's center if all the samples
// are covered or none is, and otherwise the first covered sample.
Point Centroid(Pixel pixel, SampleMask covered, std::span<const Point> samples);

}  // namespace refract::runtime::metal_cpu::raster
