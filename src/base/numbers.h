// IEEE 754 formats of 16, 32 and 64 bits, and a little integer arithmetic.
#pragma once

#include <cstdint>
#include <string>

namespace refract {

// Returns the encoding of the `bits`-wide float nearest to `value`. Ties round to even, and
// overflow gives an infinity.
uint64_t EncodeFloat(double value, uint32_t bits);
double DecodeFloat(uint64_t encoding, uint32_t bits);
inline double RoundToFloat(double value, uint32_t bits) {
  return DecodeFloat(EncodeFloat(value, bits), bits);
}

double LargestFloat(uint32_t bits);
// The width of the significand, including its implicit bit: 24 for a 32-bit float.
uint32_t FloatPrecision(uint32_t bits);

// Short decimal text that reads back as the same float of that width, whatever the locale. A finite
// value always has a point or an exponent: "1.0", "1e+20". The others are "inf", "-inf" and "nan".
std::string FormatFloat(double value, uint32_t bits);

// Returns a mask with the lowest `bits` bits set.
constexpr uint64_t LowBits(uint32_t bits) {
  return bits >= 64 ? ~uint64_t{0} : (uint64_t{1} << bits) - 1;
}

constexpr int64_t SignExtend(uint64_t value, uint32_t bits) {
  return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}

template <typename Unsigned>
constexpr Unsigned RoundUp(Unsigned value, Unsigned multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

}  // namespace refract
