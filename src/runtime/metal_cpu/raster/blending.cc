#include "runtime/metal_cpu/raster/blending.h"

#include <algorithm>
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

double ValueOf(BlendFactor factor, const BlendOperands& operands, size_t channel) {
  using enum BlendFactor;
  const auto& [source, second, destination, constant] = operands;
  const auto of = [&](const Color& color, size_t index, BlendFactor plain) {
    return factor == plain ? color.channels[index] : 1 - color.channels[index];
  };
  switch (factor) {
    case kZero:
      return 0;
    case kSource:
    case kOneMinusSource:
      return of(source, channel, kSource);
    case kSourceAlpha:
    case kOneMinusSourceAlpha:
      return of(source, kAlpha, kSourceAlpha);
    case kDestination:
    case kOneMinusDestination:
      return of(destination, channel, kDestination);
    case kDestinationAlpha:
    case kOneMinusDestinationAlpha:
      return of(destination, kAlpha, kDestinationAlpha);
    case kConstant:
    case kOneMinusConstant:
      return of(constant, channel, kConstant);
    case kSecondSource:
    case kOneMinusSecondSource:
      return of(second, channel, kSecondSource);
    case kSecondSourceAlpha:
    case kOneMinusSecondSourceAlpha:
      return of(second, kAlpha, kSecondSourceAlpha);
    case kSourceAlphaSaturated:
      if (channel == kAlpha) break;
      return std::min(source.channels[kAlpha], 1 - destination.channels[kAlpha]);
    case kOne:
      break;
  }
  return 1;
}

double Evaluate(BlendEquation equation, const BlendOperands& operands, size_t channel) {
  const double source = operands.source.channels[channel];
  const double destination = operands.destination.channels[channel];
  const double first = source * ValueOf(equation.source, operands, channel);
  const double second = destination * ValueOf(equation.destination, operands, channel);
  switch (equation.operation) {
    case BlendOperation::kSubtract:
      return first - second;
    case BlendOperation::kReverseSubtract:
      return second - first;
    case BlendOperation::kMin:
      return std::min(source, destination);
    case BlendOperation::kMax:
      return std::max(source, destination);
    case BlendOperation::kAdd:
      break;
  }
  return first + second;
}

}  // namespace

bool UsesSecondSource(const ColorState& state) {
  return std::max({state.color.source, state.color.destination, state.alpha.source,
                   state.alpha.destination}) >= BlendFactor::kSecondSource;
}

Color Blend(const ColorState& state, const TexelFormat& format, BlendOperands operands) {
  Color result = operands.source;
  for (Color* color : {&operands.source, &operands.second_source, &operands.constant}) {
    *color = ClampToFormat(format, *color);
  }
  for (size_t channel = 0; channel <= kAlpha; ++channel) {
    if ((state.write_mask >> channel & 1) == 0) {
      result.channels[channel] = operands.destination.channels[channel];
    } else if (state.blends()) {
      result.channels[channel] =
          Evaluate(channel == kAlpha ? state.alpha : state.color, operands, channel);
    }
  }
  return result;
}

}  // namespace refract::runtime::metal_cpu::raster
