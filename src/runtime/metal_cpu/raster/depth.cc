#include "runtime/metal_cpu/raster/depth.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace refract::runtime::metal_cpu::raster {
namespace {

bool Passes(Comparison comparison, double incoming, double stored) {
  // These names follow the order of Comparison's enumerators.
  constexpr Compare kCompares[] = {Compare::kNever,        Compare::kLess,    Compare::kEqual,
                                   Compare::kLessEqual,    Compare::kGreater, Compare::kNotEqual,
                                   Compare::kGreaterEqual, Compare::kAlways};
  return raster::Passes(kCompares[static_cast<size_t>(comparison)], static_cast<float>(incoming),
                        static_cast<float>(stored));
}

// The write mask drops the bits that wrap around.
int Operate(StencilOperation operation, int stored, int reference) {
  switch (operation) {
    case StencilOperation::kZero:
      return 0;
    case StencilOperation::kReplace:
      return reference;
    case StencilOperation::kIncrementClamp:
      return std::min<int>(stored + 1, UINT8_MAX);
    case StencilOperation::kDecrementClamp:
      return std::max(stored - 1, 0);
    case StencilOperation::kInvert:
      return ~stored;
    case StencilOperation::kIncrementWrap:
      return stored + 1;
    case StencilOperation::kDecrementWrap:
      return stored - 1;
    case StencilOperation::kKeep:
      break;
  }
  return stored;
}

}  // namespace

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

bool DepthStencilTest::Apply(const Attachment& attachment, Pixel pixel, uint32_t sample,
                             double incoming, bool faces_front) const {
  const TexelFormat& format = attachment.format();
  Color texel = attachment.Load(pixel, sample);
  incoming = attachment.Quantize({{incoming}}).channels[0];
  bool passes = !format.is_depth() || Passes(depth.compare, incoming, texel.channels[0]);
  if (format.has_stencil()) {
    const StencilState::Face& face = faces_front ? stencil.front : stencil.back;
    double& channel = texel.channels[format.channels - 1];
    // A new texture holds garbage, and beside a depth that may be any float.
    const auto stored = static_cast<int>(std::fmin(std::fmax(channel, 0), UINT8_MAX));
    const bool is_inside =
        Passes(face.compare, stencil.reference & stencil.read_mask, stored & stencil.read_mask);
    const StencilOperation operation = !is_inside ? face.fail
                                       : passes   ? face.pass
                                                  : face.depth_fail;
    channel = (stored & ~stencil.write_mask) |
              (Operate(operation, stored, stencil.reference) & stencil.write_mask);
    passes = passes && is_inside;
  }
  if (passes && format.is_depth() && depth.writes) texel.channels[0] = incoming;
  attachment.Store(pixel, sample, texel);
  return passes;
}

double DepthBias(const DepthState& state, const TexelFormat& format, double slope,
                 double farthest) {
  if (state.bias == 0 && state.slope_bias == 0) return 0;
  // The bias counts the least steps that the format can make at that depth.
  const auto depth = static_cast<float>(farthest);
  const double step = format.encoding == TexelFormat::Encoding::kUnorm
                          ? 1.0 / UINT16_MAX
                          : std::nextafter(depth, std::numeric_limits<float>::max()) - depth;
  return state.bias * step + state.slope_bias * slope;
}

}  // namespace refract::runtime::metal_cpu::raster
