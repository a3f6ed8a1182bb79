#include "runtime/texel_codec.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string_view>

#include "base/numbers.h"
#include "base/small_vector.h"

namespace refract::runtime {
namespace {

using Encoding = TexelFormat::Encoding;

// Where one channel is in a texel, in bits.
struct Field {
  uint32_t offset;
  uint32_t width;
};

// Red first.
SmallVector<Field, 4> FieldsOf(const TexelFormat& format) {
  if (format.name.starts_with("rgb10a2")) return {{0, 10}, {10, 10}, {20, 10}, {30, 2}};
  if (format.name.starts_with("rg11b10")) return {{0, 11}, {11, 11}, {22, 10}};
  if (format.name.starts_with("bgra8")) return {{16, 8}, {8, 8}, {0, 8}, {24, 8}};
  SmallVector<Field, 4> fields;
  const uint32_t width = 8 * format.size / format.channels;
  for (uint32_t channel = 0; channel < format.channels; ++channel)
    fields.push_back({channel * width, width});
  return fields;
}

// A float of 10 or 11 bits is a half without its sign and its lowest bits.
constexpr uint32_t kUnsignedHalfWidth = 15;

double Decode(Encoding encoding, uint64_t bits, uint32_t width) {
  const auto as_signed = static_cast<double>(SignExtend(bits, width));
  switch (encoding) {
    case Encoding::kUnorm:
      return static_cast<double>(bits) / static_cast<double>(LowBits(width));
    case Encoding::kSnorm:
      return std::max(as_signed / static_cast<double>(LowBits(width - 1)), -1.0);
    case Encoding::kUint:
      return static_cast<double>(bits);
    case Encoding::kSint:
      return as_signed;
    case Encoding::kFloat:
      break;
  }
  return width > kUnsignedHalfWidth ? DecodeFloat(bits, width)
                                    : DecodeFloat(bits << (kUnsignedHalfWidth - width), 16);
}

uint64_t Encode(Encoding encoding, double value, uint32_t width) {
  const auto round = [](double x, double low, double high) {
    return static_cast<uint64_t>(std::isnan(x) ? 0 : std::llrint(std::clamp(x, low, high)));
  };
  const auto largest = static_cast<double>(LowBits(width));
  const auto largest_signed = static_cast<double>(LowBits(width - 1));
  switch (encoding) {
    case Encoding::kUnorm:
      return round(value * largest, 0, largest);
    case Encoding::kSnorm:
      return round(value * largest_signed, -largest_signed, largest_signed);
    case Encoding::kUint:
      return round(value, 0, largest);
    case Encoding::kSint:
      return round(value, -largest_signed - 1, largest_signed);
    case Encoding::kFloat:
      break;
  }
  if (width > kUnsignedHalfWidth) return EncodeFloat(value, width);
  // We round to the nearest, unless that would make an infinity of a finite value.
  constexpr uint64_t kInfinity = 0x7C00;
  const uint32_t dropped = kUnsignedHalfWidth - width;
  const uint64_t half = EncodeFloat(std::max(value, 0.0), 16) & LowBits(kUnsignedHalfWidth);
  const uint64_t rounded = half + (uint64_t{1} << (dropped - 1));
  return (rounded < kInfinity ? rounded : half) >> dropped;
}

// In rgb9e5ufloat, three mantissas with no implicit bit share the exponent above them.
constexpr std::string_view kSharedExponentFormat = "rgb9e5ufloat";
constexpr uint32_t kMantissaWidth = 9;
constexpr int kExponentBias = 15 + kMantissaWidth;

std::array<double, 4> DecodeSharedExponent(uint32_t word) {
  const int exponent = static_cast<int>(word >> (3 * kMantissaWidth)) - kExponentBias;
  std::array<double, 4> color = {0, 0, 0, 1};
  for (uint32_t channel = 0; channel < 3; ++channel) {
    const uint64_t mantissa = (word >> (channel * kMantissaWidth)) & LowBits(kMantissaWidth);
    color[channel] = std::ldexp(static_cast<double>(mantissa), exponent);
  }
  return color;
}

// Takes the least exponent at which every mantissa fits, since that one loses the least.
uint32_t EncodeSharedExponent(std::span<const double, 4> color) {
  constexpr int kLargestExponent = 31;
  const auto mantissa = [&](uint32_t channel, int exponent) {
    return Encode(Encoding::kUint, std::ldexp(color[channel], kExponentBias - exponent), 32);
  };
  int exponent = 0;
  for (uint32_t channel = 0; channel < 3; ++channel) {
    while (exponent < kLargestExponent && mantissa(channel, exponent) > LowBits(kMantissaWidth))
      ++exponent;
  }
  uint64_t word = exponent;
  for (const uint32_t channel : {2U, 1U, 0U})
    word =
        (word << kMantissaWidth) | std::min(mantissa(channel, exponent), LowBits(kMantissaWidth));
  return static_cast<uint32_t>(word);
}

double FromSrgb(double x) { return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4); }
double ToSrgb(double x) {
  return x <= 0.0031308 ? x * 12.92 : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
}

// No field crosses from one of these words to the next.
constexpr uint32_t kWordWidth = 32;
using Words = std::array<uint32_t, 4>;

}  // namespace

std::array<double, 4> DecodeTexel(const TexelFormat& format, const std::byte* texel) {
  Words words{};
  std::memcpy(words.data(), texel, format.size);
  if (format.name == kSharedExponentFormat) return DecodeSharedExponent(words[0]);
  std::array<double, 4> color = {0, 0, 0, 1};
  double* channel = color.data();
  for (const auto [offset, width] : FieldsOf(format)) {
    const uint64_t bits = (words[offset / kWordWidth] >> (offset % kWordWidth)) & LowBits(width);
    *channel++ = Decode(format.encoding, bits, width);
  }
  if (format.name.ends_with("-srgb"))
    std::transform(color.data(), color.data() + 3, color.data(), FromSrgb);
  return color;
}

void EncodeTexel(const TexelFormat& format, std::span<const double, 4> color, std::byte* texel) {
  if (format.name == kSharedExponentFormat) {
    const uint32_t word = EncodeSharedExponent(color);
    std::memcpy(texel, &word, sizeof(word));
    return;
  }
  std::array<double, 4> stored = {color[0], color[1], color[2], color[3]};
  if (format.name.ends_with("-srgb"))
    std::transform(stored.begin(), stored.begin() + 3, stored.begin(), ToSrgb);
  Words words{};
  const double* channel = stored.data();
  for (const auto [offset, width] : FieldsOf(format)) {
    const uint64_t bits = Encode(format.encoding, *channel++, width) & LowBits(width);
    words[offset / kWordWidth] |= static_cast<uint32_t>(bits << (offset % kWordWidth));
  }
  std::memcpy(texel, words.data(), format.size);
}

}  // namespace refract::runtime
