// The fixed-function part of drawing, by Metal's conventions. Nothing in this folder knows of MSL
// or of shaders. A triangle passes through the files in this order:
//
//   clipping        from clip space to a polygon in the window
//   coverage        which samples of each pixel that polygon covers
//   interpolation   how much each vertex weighs at a point, and the depth there
//   depth           the stencil test and the depth test
//   blending        how a color joins the one that a sample holds
//   attachment      the samples themselves, and how they resolve to pixels
//
// In clip space y points up, and z runs from 0 to w. The window is measured in pixels from its
// upper left corner, so there y points down, and a pixel's center lies at a half.
#pragma once

#include <cstdint>

namespace refract::runtime::metal_cpu::raster {

// Vertices snap to a grid that has this many steps in a pixel.
inline constexpr int64_t kSubpixels = 256;

// A place in the window.
struct Point {
  double x = 0;
  double y = 0;
  friend bool operator==(Point, Point) = default;
};

struct Pixel {
  uint32_t x = 0;
  uint32_t y = 0;

  // The offset is from the pixel's upper left corner.
  Point At(Point offset) const { return {x + offset.x, y + offset.y}; }
  Point center() const { return At({0.5, 0.5}); }
};

// A range of pixels, which excludes `right` and `bottom`.
struct Rectangle {
  uint32_t left = 0;
  uint32_t top = 0;
  uint32_t right = 0;
  uint32_t bottom = 0;

  bool Contains(Pixel pixel) const {
    return left <= pixel.x && pixel.x < right && top <= pixel.y && pixel.y < bottom;
  }
  friend bool operator==(Rectangle, Rectangle) = default;
};

// The part of the window, and the range of depths, that clip space maps to.
struct Viewport {
  Point origin;
  double width = 0;
  double height = 0;
  double near_depth = 0;
  double far_depth = 1;
};

// The order of a triangle's vertices, as someone who looks at the picture sees it.
enum class Winding : uint8_t { kClockwise, kCounterclockwise };

// A set of one pixel's samples. Sample 0 is the lowest bit.
using SampleMask = uint32_t;

}  // namespace refract::runtime::metal_cpu::raster
