#include "runtime/metal_cpu/raster/blending.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace refract::runtime::metal_cpu::raster {
namespace {

constexpr size_t kAlpha = 3;

Color ClampToFormat(const TexelFormat& format, Color color) {
  if (format.encoding == TexelFormat::Encoding::kFloat) return color;
  const double least = format.encoding == TexelFormat::Encoding::kSnorm ? -1 : 0;
  for (double& channel : color.channels) channel = std::clamp(channel, least, 1.0);
  return color;
}

}  // namespace

bool Blending::UsesSecondSource() const {
  const std::array factors = {color.source, color.destination, alpha.source, alpha.destination};
  return std::ranges::count(factors, BlendFactor::Of::kSecondSource, &BlendFactor::of) != 0;
}

Color Blending::Apply(const TexelFormat& format, Color source, Color second_source,
                      Color destination) const {
  source = ClampToFormat(format, source);
  // These are in the order of BlendFactor::Of.
  const Color operands[] = {
      {{1, 1, 1, 1}}, source, ClampToFormat(format, second_source), destination};
  Color result{};
  for (size_t channel = 0; channel <= kAlpha; ++channel) {
    const auto value_of = [&](BlendFactor factor) {
      const Color& operand = operands[static_cast<size_t>(factor.of)];
      const double value = operand.channels[factor.takes_alpha ? kAlpha : channel];
      return factor.one_minus ? 1 - value : value;
    };
    const Factors& factors = channel == kAlpha ? alpha : color;
    result.channels[channel] = source.channels[channel] * value_of(factors.source) +
                               destination.channels[channel] * value_of(factors.destination);
  }
  return result;
}

}  // namespace refract::runtime::metal_cpu::raster
