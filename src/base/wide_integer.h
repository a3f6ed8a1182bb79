#pragma once

#include <absl/numeric/int128.h>

#include <cstdint>

namespace refract {

// Holds every value of every signed and unsigned integer type. Only the operators in Abseil's
// header may be used, which leaves out division and the conversion from a float.
using WideInteger = absl::int128;

// The value must lie strictly between -2^64 and 2^64.
inline uint64_t MagnitudeOf(WideInteger value) {
  return static_cast<uint64_t>(value < 0 ? -value : value);
}

inline WideInteger WithSign(bool is_negative, uint64_t magnitude) {
  return is_negative ? -WideInteger(magnitude) : WideInteger(magnitude);
}

// Rounds only once, which Abseil's own conversion does not promise. The range is MagnitudeOf's.
template <typename Float>
Float ToFloat(WideInteger value) {
  const auto magnitude = static_cast<Float>(MagnitudeOf(value));
  return value < 0 ? -magnitude : magnitude;
}

}  // namespace refract
