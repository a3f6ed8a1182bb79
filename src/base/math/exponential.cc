// The exponentials and logarithms of math.h, and the hyperbolic functions that are made from them.
#include <cmath>

#include "base/math/math.h"
#include "base/math/pair.h"

namespace refract::math {
namespace {

constexpr Pair kLn2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
// e to this power overflows, and e to minus this power rounds to zero.
constexpr double kBeyondRange = 800;
// Past this, e^-x no longer shows beside e^x.
constexpr double kOneSided = 40;

// The number `fraction * 2^exponent`.
struct Scaled {
  Pair fraction;
  int exponent;

  double Round() const { return Scale(fraction.high, exponent); }
  Pair Expand() const { return {Round(), Scale(fraction.low, exponent)}; }
};

// Sums Taylor's series of e^x, for |x| <= ln(2) / 2.
Pair SumExpSeries(Pair x) {
  Pair sum = 1;
  for (int n = 20; n >= 1; --n) sum = (sum * x / n) + 1;
  return sum;
}

Scaled ExpOf(Pair x) {
  const double whole = std::floor((x.high / kLn2.high) + 0.5);
  return {SumExpSeries(x - (kLn2 * whole)), static_cast<int>(whole)};
}

// Returns ln(x / 2^exponent), for the `exponent` that brings x closest to 1.
Pair LogOfFraction(Pair x, int& exponent) {
  if (std::frexp(x.high, &exponent) < 0.7071) --exponent;
  const Pair fraction = Scaled{x, -exponent}.Expand();
  const Pair ratio = (fraction - 1) / (fraction + 1);
  return SumArcSeries(ratio, ratio * ratio) * 2;
}

Pair LogOf(Pair x) {
  int exponent = 0;
  const Pair rest = LogOfFraction(x, exponent);
  return (kLn2 * exponent) + rest;
}

bool HasFiniteLog(double x) { return x > 0 && x < kInfinity; }

double LogOfExtreme(double x) {
  if (x == 0) return -kInfinity;
  return x < 0 ? kNan : x;
}

// Returns (e^x + sign * e^-x) / 2, for x >= 0.
double HalfSumOfExps(double x, double sign) {
  if (x > kBeyondRange) return kInfinity;
  const Scaled power = ExpOf(x);
  if (x > kOneSided) return Scale(power.fraction.high, power.exponent - 1);
  return (power.Expand() + (sign / power.Expand())).high / 2;
}

// Returns ln(x + sqrt(x^2 + offset)), for x >= 0.
double LogOfSumWithRoot(double x, double offset) {
  if (x == kInfinity) return x;
  if (x > 0x1p60) return (LogOf(x) + kLn2).high;
  return LogOf(SquareRoot(ExactProduct(x, x) + offset) + x).high;
}

}  // namespace

double Exp(double x) {
  if (std::isnan(x)) return x;
  if (std::fabs(x) > kBeyondRange) return x > 0 ? kInfinity : 0;
  return ExpOf(x).Round();
}

double Exp2(double x) {
  if (std::isnan(x)) return x;
  if (std::fabs(x) > 2 * kBeyondRange) return x > 0 ? kInfinity : 0;
  const double whole = std::floor(x + 0.5);
  return Scale(SumExpSeries(kLn2 * ExactSum(x, -whole)).high, static_cast<int>(whole));
}

double Log(double x) { return HasFiniteLog(x) ? LogOf(x).high : LogOfExtreme(x); }

double Log2(double x) {
  if (!HasFiniteLog(x)) return LogOfExtreme(x);
  int exponent = 0;
  const Pair rest = LogOfFraction(x, exponent);
  return ((rest / kLn2) + exponent).high;
}

double Pow(double base, double exponent) {
  if (base < 0) return kNan;
  if (base == 1 || exponent == 0) return 1;
  const Pair log = HasFiniteLog(base) ? LogOf(base) : LogOfExtreme(base);
  const double estimate = log.high * exponent;
  return std::fabs(estimate) <= kBeyondRange ? ExpOf(log * exponent).Round() : Exp(estimate);
}

double Sinh(double x) {
  if (std::isnan(x) || std::fabs(x) < kTiny) return x;
  return std::copysign(HalfSumOfExps(std::fabs(x), -1), x);
}

double Cosh(double x) { return std::isnan(x) ? x : HalfSumOfExps(std::fabs(x), 1); }

double Tanh(double x) {
  if (std::isnan(x) || std::fabs(x) < kTiny) return x;
  if (std::fabs(x) > kOneSided) return std::copysign(1.0, x);
  const Pair power = ExpOf(2 * x).Expand();
  return ((power - 1) / (power + 1)).high;
}

double Asinh(double x) {
  if (std::isnan(x) || std::fabs(x) < kTiny) return x;
  return std::copysign(LogOfSumWithRoot(std::fabs(x), 1), x);
}

double Acosh(double x) { return x >= 1 ? LogOfSumWithRoot(x, -1) : kNan; }

double Atanh(double x) {
  if (std::isnan(x) || std::fabs(x) < kTiny) return x;
  if (std::fabs(x) >= 1) return std::fabs(x) == 1 ? x * kInfinity : kNan;
  return LogOf(ExactSum(1, x) / ExactSum(1, -x)).high / 2;
}

}  // namespace refract::math
