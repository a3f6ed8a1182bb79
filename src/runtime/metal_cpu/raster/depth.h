#pragma once

#include <cstdint>

#include "runtime/draw_state.h"
#include "runtime/metal_cpu/raster/attachment.h"

namespace refract::runtime::metal_cpu::raster {

using Compare = __metal::SamplerState::Compare;

bool Passes(Compare compare, float incoming, float stored);

// The stencil test and then the depth test. Each applies only if the attachment has its value.
struct DepthStencilTest {
  DepthState depth;
  StencilState stencil;

  // Compares at the attachment's precision, and stores what the state asks for.
  bool Apply(const Attachment& attachment, Pixel pixel, uint32_t sample, double incoming,
             bool faces_front = true) const;
};

// What the state adds to a triangle's depths. `slope` is their greatest change over one pixel, and
// `farthest` is the greatest of them.
double DepthBias(const DepthState& state, const TexelFormat& format, double slope, double farthest);

}  // namespace refract::runtime::metal_cpu::raster
