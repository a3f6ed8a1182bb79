#pragma once

#include <cstdint>

#include "runtime/metal_cpu/raster/attachment.h"

namespace refract::runtime::metal_cpu::raster {

// The depth test and a comparison sampler have the same choices.
using Compare = __metal::SamplerState::Compare;

bool Passes(Compare compare, float incoming, float stored);

struct DepthTest {
  Compare compare = Compare::kAlways;
  bool writes = false;

  // Compares at the attachment's precision, and stores a depth that passes.
  bool Apply(const Attachment& attachment, Pixel pixel, uint32_t sample, double depth) const;
};

}  // namespace refract::runtime::metal_cpu::raster
