#include "base/numbers.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

namespace refract {
namespace {

constexpr uint64_t kHalfSign = 0x8000;
constexpr uint64_t kHalfInfinity = 0x7C00;
constexpr uint64_t kHalfNan = 0x7E00;
constexpr int kHalfFractionBits = 10;
constexpr int kHalfMinExponent = -14;

uint64_t EncodeHalf(double value) {
  const uint64_t sign = std::signbit(value) ? kHalfSign : 0;
  if (std::isnan(value)) return sign | kHalfNan;
  const double magnitude = std::fabs(value);
  if (magnitude >= 65520) return sign | kHalfInfinity;
  if (magnitude == 0) return sign;
  // The fields are added, not ORed: the significand's leading one and any carry from rounding both
  // increment the exponent field, which is therefore stored one too low.
  const int exponent = std::max(std::ilogb(magnitude), kHalfMinExponent);
  const double significand = std::nearbyint(std::ldexp(magnitude, kHalfFractionBits - exponent));
  return sign | ((static_cast<uint64_t>(exponent - kHalfMinExponent) << kHalfFractionBits) +
                 static_cast<uint64_t>(significand));
}

double DecodeHalf(uint64_t encoding) {
  const uint64_t fraction = encoding & LowBits(kHalfFractionBits);
  const int field = static_cast<int>((encoding & kHalfInfinity) >> kHalfFractionBits);
  double magnitude = 0;
  if ((encoding & kHalfInfinity) == kHalfInfinity) {
    magnitude = fraction == 0 ? HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
  } else {
    const uint64_t leading_one = field == 0 ? 0 : uint64_t{1} << kHalfFractionBits;
    magnitude = std::ldexp(static_cast<double>(leading_one | fraction),
                           std::max(field, 1) - 1 + kHalfMinExponent - kHalfFractionBits);
  }
  return (encoding & kHalfSign) != 0 ? -magnitude : magnitude;
}

// The shortest digits that identify the number, as in "1.5e+02".
template <typename Float>
std::string Scientific(Float value) {
  std::array<char, 32> buffer{};
  char* const first = buffer.data();
  return {first,
          std::to_chars(first, first + buffer.size(), value, std::chars_format::scientific).ptr};
}

// The exact digits of a whole number below 10^22, which may not fit in 64 bits.
std::string WholeDigits(double value) {
  constexpr double kSplit = 1e10;
  if (value < kSplit) return std::to_string(static_cast<uint64_t>(value));
  const double low = std::fmod(value, kSplit);  // A remainder is exact on every system.
  const auto high = static_cast<uint64_t>(std::round((value - low) / kSplit));
  return std::to_string(high) + std::to_string(static_cast<uint64_t>(kSplit + low)).substr(1);
}

}  // namespace

uint64_t EncodeFloat(double value, uint32_t bits) {
  if (bits == 16) return EncodeHalf(value);
  if (bits == 32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  return std::bit_cast<uint64_t>(value);
}

double DecodeFloat(uint64_t encoding, uint32_t bits) {
  if (bits == 16) return DecodeHalf(encoding);
  if (bits == 32) return std::bit_cast<float>(static_cast<uint32_t>(encoding));
  return std::bit_cast<double>(encoding);
}

double LargestFloat(uint32_t bits) {
  if (bits == 16) return 65504;
  return bits == 32 ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
}

uint32_t FloatPrecision(uint32_t bits) {
  if (bits == 16) return kHalfFractionBits + 1;
  return bits == 32 ? std::numeric_limits<float>::digits : std::numeric_limits<double>::digits;
}

// This gives what std::to_chars gives when no format is named. That call would link 100 KB of
// tables, which only print large numbers in full.
std::string FormatFloat(double value, uint32_t bits) {
  if (std::isnan(value)) return "nan";
  const std::string sign = std::signbit(value) ? "-" : "";
  const double magnitude = std::fabs(bits == 64 ? value : static_cast<float>(value));
  if (std::isinf(magnitude)) return sign + "inf";
  // Every half is exactly a float, so the digits that identify the float identify the half too.
  const std::string scientific =
      bits == 64 ? Scientific(magnitude) : Scientific(static_cast<float>(magnitude));
  const size_t mark = scientific.find('e');
  std::string digits = scientific.substr(0, mark);
  std::erase(digits, '.');
  int exponent = 0;
  for (const char digit : scientific.substr(mark + 2)) exponent = (exponent * 10) + (digit - '0');

  if (scientific[mark + 1] == '-') {
    digits = "0." + std::string(exponent - 1, '0') + digits;
  } else if (exponent + 1 < std::ssize(digits)) {
    digits.insert(exponent + 1, ".");
  } else if (exponent < std::ssize(scientific)) {
    return sign + WholeDigits(magnitude) + ".0";
  } else {
    return sign + scientific;
  }
  return sign + (digits.size() <= scientific.size() ? digits : scientific);
}

}  // namespace refract
