#include "runtime/metal_cpu/raster/attachment.h"

#include <array>
#include <bit>

#include "base/error.h"
#include "runtime/texel_codec.h"

namespace refract::runtime::metal_cpu::raster {
namespace {

Color Mean(const Attachment& attachment, Pixel pixel, uint32_t count) {
  Color mean{};
  for (uint32_t sample = 0; sample < count; ++sample) {
    const Color color = attachment.Load(pixel, sample);
    for (size_t channel = 0; channel < 4; ++channel) {
      mean.channels[channel] += color.channels[channel] / count;
    }
  }
  return mean;
}

}  // namespace

Color Attachment::Load(Pixel pixel, uint32_t sample) const {
  return std::bit_cast<Color>(DecodeTexel(format(), Find(pixel, sample)));
}

void Attachment::Store(Pixel pixel, uint32_t sample, Color color) const {
  EncodeTexel(format(), color.channels, Find(pixel, sample));
}

Color Attachment::Quantize(Color color) const {
  std::array<std::byte, sizeof(Color)> texel{};
  EncodeTexel(format(), color.channels, texel.data());
  return std::bit_cast<Color>(DecodeTexel(format(), texel.data()));
}

std::byte* Attachment::Find(Pixel pixel, uint32_t sample) const {
  REFRACT_CHECK(area().Contains(pixel) && sample < samples());
  const size_t index = (size_t{pixel.y} * area().right + pixel.x) * samples() + sample;
  return &texels_[index * format().size];
}

void Resolve(const Attachment& from, const Attachment& to) {
  REFRACT_CHECK(from.area() == to.area() && to.samples() == 1);
  const bool has_mean = from.format().component() == ScalarType::kF32 && !from.format().is_depth();
  for (uint32_t y = 0; y < to.area().bottom; ++y) {
    for (uint32_t x = 0; x < to.area().right; ++x) {
      to.Store({x, y}, 0, Mean(from, {x, y}, has_mean ? from.samples() : 1));
    }
  }
}

}  // namespace refract::runtime::metal_cpu::raster
