// The functions of math.h that need no approximation.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "base/math/math.h"

namespace refract::math {
namespace {

double PowerOfTwo(int exponent) {
  return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
}

}  // namespace

double Scale(double x, int exponent) {
  if (x == 0 || !std::isfinite(x)) return x;
  int own_exponent = 0;
  const double fraction = std::frexp(x, &own_exponent);
  // Past these bounds the result is zero or an infinity. Only the second product can round.
  const auto total =
      static_cast<int>(std::clamp<int64_t>(int64_t{exponent} + own_exponent, -1100, 1100));
  return fraction * PowerOfTwo(total / 2) * PowerOfTwo(total - (total / 2));
}

double Min(double x, double y) {
  return std::isnan(y) || x < y || (x == y && std::signbit(x)) ? x : y;
}

double Max(double x, double y) { return -Min(-x, -y); }

}  // namespace refract::math
