// Arithmetic with about 100 bits of precision, on sums of two doubles. It is for this folder's own
// use. Magnitudes must stay between 2^-900 and 2^900, or be too small to matter.
#pragma once

#include <cfloat>
#include <cmath>
#include <limits>

namespace refract::math {

static_assert(FLT_EVAL_METHOD == 0, "every operation must round to its type; on x86, use SSE2");

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
// For a smaller x, each odd function here rounds to x itself.
inline constexpr double kTiny = 0x1p-30;

// The number `high + low`, where `high` is the closest double to it.
struct Pair {
  // NOLINTNEXTLINE(google-explicit-constructor): formulas mix pairs and doubles.
  constexpr Pair(double high_part, double low_part = 0) : high(high_part), low(low_part) {}

  double high;
  double low;
};

inline Pair ExactSum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

// Splits each factor into halves, whose products a double holds exactly.
inline Pair ExactProduct(double a, double b) {
  const auto upper_half = [](double x) {
    const double shifted = x * (0x1p27 + 1);
    return shifted - (shifted - x);
  };
  const double a1 = upper_half(a);
  const double a2 = a - a1;
  const double b1 = upper_half(b);
  const double b2 = b - b1;
  const double product = a * b;
  return {product, ((a1 * b1) - product) + (a1 * b2) + (a2 * b1) + (a2 * b2)};
}

inline Pair operator-(Pair a) { return {-a.high, -a.low}; }

inline Pair operator+(Pair a, Pair b) {
  const Pair highs = ExactSum(a.high, b.high);
  const Pair lows = ExactSum(a.low, b.low);
  const Pair most = ExactSum(highs.high, highs.low + lows.high);
  return ExactSum(most.high, most.low + lows.low);
}

inline Pair operator-(Pair a, Pair b) { return a + -b; }

inline Pair operator*(Pair a, Pair b) {
  const Pair highs = ExactProduct(a.high, b.high);
  return ExactSum(highs.high, highs.low + ((a.high * b.low) + (a.low * b.high)));
}

inline Pair operator/(Pair a, Pair b) {
  const double estimate = a.high / b.high;
  return ExactSum(estimate, (a - (b * estimate)).high / b.high);
}

inline Pair SquareRoot(Pair a) {
  if (a.high == 0) return 0;
  const double estimate = std::sqrt(a.high);
  return ExactSum(estimate, (a - ExactProduct(estimate, estimate)).high / (2 * estimate));
}

// Sums x * (1 + z/3 + z^2/5 + ...) for |z| < 0.04. That is atanh(x) if z is x^2, and atan(x) if z
// is -x^2.
inline Pair SumArcSeries(Pair x, Pair z) {
  Pair sum = 0;
  for (int odd = 39; odd >= 1; odd -= 2) sum = (sum * z) + (Pair(1) / odd);
  return x * sum;
}

}  // namespace refract::math
