#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/metal_cpu/raster/attachment.h"
#include "runtime/metal_cpu/raster/blending.h"
#include "runtime/metal_cpu/raster/depth.h"
#include "runtime/metal_cpu/raster/raster.h"

namespace refract::runtime::metal_cpu {

struct ColorTarget {
  raster::Attachment attachment;
  ColorState state;
};

// What a Metal host sets on its render pass, pipeline and encoder. The defaults are Metal's.
struct RenderState {
  raster::Viewport viewport;
  raster::Rectangle scissor;  // It lies within the viewport and the attachments.
  raster::Winding front = raster::Winding::kClockwise;
  Cull cull = Cull::kNone;
  uint32_t samples = 1;
  std::vector<std::optional<ColorTarget>> colors;
  std::optional<raster::Attachment> depth;  // It holds a depth, a stencil, or both.
  raster::DepthStencilTest test;
  raster::Color blend_constant{};

  // Null if nothing is attached at that index.
  const ColorTarget* FindColor(uint32_t index) const {
    return index < colors.size() && colors[index] ? &*colors[index] : nullptr;
  }
};

}  // namespace refract::runtime::metal_cpu
