// The builtins to measure, with their exact values and the specification's bounds.
#pragma once

#include <mpfr.h>

#include <limits>
#include <span>
#include <string_view>

#include "format.h"

namespace refract::ulp {

struct Arguments {
  mpfr_srcptr x, y, z;
  int n;
  const Format& format;
};

// Special values for a bound, which is otherwise a number of ulp.
inline constexpr double kCorrectlyRounded = 0;
inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();
inline constexpr double kNoSuchOverload = -1;

using Exact = void (*)(mpfr_ptr result, const Arguments& arguments);
// Whether the specification defines the result for these arguments.
using Domain = bool (*)(double x, double y, double z);

struct Function {
  std::string_view name;
  // An OpenCL C expression. It reads x, y and z of type T and the int n, and may write the T `t`
  // and the int `i`. T3 is a vector of three Ts, and U is the unsigned integer as wide as T.
  std::string_view expression;
  Exact exact;
  double float_bound = kCorrectlyRounded;
  double half_bound = kCorrectlyRounded;
  double double_bound = float_bound;
  Domain domain = nullptr;  // Null means everything.
  bool may_flush = false;   // Even on a device that keeps subnormals.

  double Bound(const Format& format) const {
    if (format.bits == 16) return half_bound;
    return format.bits == 32 ? float_bound : double_bound;
  }

  bool Reads(char variable) const;
};

std::span<const Function> Functions();

}  // namespace refract::ulp
