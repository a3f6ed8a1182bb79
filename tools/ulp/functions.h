// The builtins to measure, with their exact values and the specification's bounds.
#pragma once

#include <mpfr.h>

#include <span>
#include <string_view>

#include "format.h"

namespace refract::ulp {

struct Arguments {
  mpfr_srcptr x, y, z;
  int n;
};

// Bounds, in ulp, that are not just numbers.
inline constexpr double kCorrectlyRounded = 0;
inline constexpr double kUnbounded = 1e300;

struct Function {
  std::string_view name;
  // In OpenCL C. It reads x, y and z of type T and the int n, and may write the T `t` and int `i`.
  std::string_view expression;
  void (*exact)(mpfr_ptr result, const Arguments& arguments);
  double float_bound = kCorrectlyRounded;
  double half_bound = kCorrectlyRounded;
  double double_bound = float_bound;

  double Bound(const Format& format) const {
    if (format.bits == 16) return half_bound;
    return format.bits == 32 ? float_bound : double_bound;
  }

  bool Reads(char variable) const;
};

std::span<const Function> Functions();

}  // namespace refract::ulp
