#pragma once

#include "runtime/draw_state.h"
#include "runtime/metal_cpu/raster/attachment.h"

namespace refract::runtime::metal_cpu::raster {

struct BlendOperands {
  Color source{};
  Color second_source{};
  Color destination{};
  Color constant{};
};

bool UsesSecondSource(const ColorState& state);

// Returns the color to store, in which the channels outside the write mask are the destination's.
// If the format is normalized, the operands are first clamped to its range.
Color Blend(const ColorState& state, const TexelFormat& format, BlendOperands operands);

}  // namespace refract::runtime::metal_cpu::raster
