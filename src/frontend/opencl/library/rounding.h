// The rounding modes that conversions and half stores name in their suffixes.
#pragma once

#include <cstdint>
#include <string_view>

namespace refract::opencl_library {

enum class Rounding : uint8_t { kDefault, kToNearest, kTowardZero, kUpward, kDownward };

// Whether a conversion to floating point rounds to nearest.
inline bool IsToNearest(Rounding rounding) {
  return rounding == Rounding::kDefault || rounding == Rounding::kToNearest;
}

inline Rounding RoundingOf(std::string_view builtin) {
  if (builtin.ends_with("_rte")) return Rounding::kToNearest;
  if (builtin.ends_with("_rtz")) return Rounding::kTowardZero;
  if (builtin.ends_with("_rtp")) return Rounding::kUpward;
  if (builtin.ends_with("_rtn")) return Rounding::kDownward;
  return Rounding::kDefault;
}

}  // namespace refract::opencl_library
