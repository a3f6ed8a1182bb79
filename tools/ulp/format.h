#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/numbers.h"
#include "refract/options.h"

namespace refract::ulp {

// A floating-point type of OpenCL C. The host holds the values of all three in doubles.
struct Format {
  std::string_view name;
  std::string_view unsigned_name;  // The unsigned integer type of the same width.
  uint32_t bits;
  std::optional<Feature> feature;  // The feature that a device needs for this type.

  int precision() const { return static_cast<int>(FloatPrecision(bits)); }
  int max_exponent() const { return std::ilogb(LargestFloat(bits)); }
  int min_exponent() const { return 1 - max_exponent(); }
  double smallest_normal() const { return std::ldexp(1.0, min_exponent()); }
  bool IsSubnormal(double x) const { return x != 0 && std::fabs(x) < smallest_normal(); }
};

inline constexpr Format kFormats[] = {{"half", "ushort", 16, Feature::kFp16},
                                      {"float", "uint", 32, std::nullopt},
                                      {"double", "ulong", 64, Feature::kFp64}};

}  // namespace refract::ulp
