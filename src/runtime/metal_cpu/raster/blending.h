#pragma once

#include <cstdint>

#include "runtime/metal_cpu/raster/attachment.h"

namespace refract::runtime::metal_cpu::raster {

// One of Metal's blend factors. The default is 1.
struct BlendFactor {
  enum class Of : uint8_t { kOne, kSource, kSecondSource, kDestination };

  Of of = Of::kOne;
  bool takes_alpha = false;  // Otherwise each channel takes its own.
  bool one_minus = false;
};

// The result is source * its factor + destination * its factor.
struct Blending {
  struct Factors {
    BlendFactor source;
    BlendFactor destination;
  };

  Factors color;
  Factors alpha;

  bool UsesSecondSource() const;
  // If the format is normalized, the sources are first clamped to its range.
  Color Apply(const TexelFormat& format, Color source, Color second_source,
              Color destination) const;
};

}  // namespace refract::runtime::metal_cpu::raster
