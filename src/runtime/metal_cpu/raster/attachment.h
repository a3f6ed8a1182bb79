#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "metal_standin/include/detail/texture_unit.h"
#include "runtime/metal_cpu/raster/raster.h"
#include "runtime/texture.h"

namespace refract::runtime::metal_cpu::raster {

using __metal::Color;

// A view of the texels that are drawn to. A depth is a color's first channel, and a stencil is the
// last one that the format has.
class Attachment {
 public:
  // The texels are packed as TextureDescription says.
  Attachment(const TextureDescription& description, std::span<std::byte> texels)
      : description_(description), texels_(texels) {}

  const TexelFormat& format() const { return *description_.format; }
  uint32_t samples() const { return description_.samples; }
  Rectangle area() const { return {0, 0, description_.size[0], description_.size[1]}; }

  Color Load(Pixel pixel, uint32_t sample) const;
  void Store(Pixel pixel, uint32_t sample, Color color) const;
  // What Load would give after a Store of that color.
  Color Quantize(Color color) const;

 private:
  std::byte* Find(Pixel pixel, uint32_t sample) const;

  TextureDescription description_;
  std::span<std::byte> texels_;
};

// Gives each pixel of `to`, which has one sample, the mean of its samples in `from`. Depths and
// integers have no mean, so they take sample 0.
void Resolve(const Attachment& from, const Attachment& to);

}  // namespace refract::runtime::metal_cpu::raster
