#include "runtime/metal_cpu/raster/depth.h"

namespace refract::runtime::metal_cpu::raster {

bool Passes(Compare compare, float incoming, float stored) {
  switch (compare) {
    case Compare::kLess:
      return incoming < stored;
    case Compare::kLessEqual:
      return incoming <= stored;
    case Compare::kGreater:
      return incoming > stored;
    case Compare::kGreaterEqual:
      return incoming >= stored;
    case Compare::kEqual:
      return incoming == stored;
    case Compare::kNotEqual:
      return incoming != stored;
    case Compare::kNever:
    case Compare::kAlways:
      break;
  }
  return compare == Compare::kAlways;
}

bool DepthTest::Apply(const Attachment& attachment, Pixel pixel, uint32_t sample,
                      double depth) const {
  const Color incoming = attachment.Quantize({{depth}});
  const Color stored = attachment.Load(pixel, sample);
  if (!Passes(compare, static_cast<float>(incoming.channels[0]),
              static_cast<float>(stored.channels[0]))) {
    return false;
  }
  if (writes) attachment.Store(pixel, sample, incoming);
  return true;
}

}  // namespace refract::runtime::metal_cpu::raster
