// The rounding modes that conversions and half stores name in their suffixes.
#pragma once

#include <cstdint>
#include <string_view>

namespace refract::opencl_library {

enum class Rounding : uint8_t { kDefault, kToNearest, kTowardZero, kUpward, kDownward };

inline Rounding RoundingOf(std::string_view builtin) {
  if (builtin.ends_with("_rte")) return Rounding::kToNearest;
  if (builtin.ends_with("_rtz")) return Rounding::kTowardZero;
  if (builtin.ends_with("_rtp")) return Rounding::kUpward;
  if (builtin.ends_with("_rtn")) return Rounding::kDownward;
  return Rounding::kDefault;
}

// The function of source/ that rounds a float or a double to the encoding of a narrower format.
inline std::string_view Encoder(Rounding rounding) {
  if (rounding == Rounding::kTowardZero) return "EncodeTowardZero";
  if (rounding == Rounding::kUpward) return "EncodeUpward";
  if (rounding == Rounding::kDownward) return "EncodeDownward";
  return "EncodeToNearest";
}

}  // namespace refract::opencl_library
