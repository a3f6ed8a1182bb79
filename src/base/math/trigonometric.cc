// The trigonometric functions of math.h, and their inverses.
#include <array>
#include <cmath>
#include <cstdint>

#include "base/math/math.h"
#include "base/math/pair.h"

namespace refract::math {
namespace {

constexpr Pair kHalfPi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

// The binary digits of 2/pi after the point.
constexpr std::array<uint32_t, 40> kTwoOverPi = {
    0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB, 0xDEBBC561,
    0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484,
    0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F,
    0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B,
    0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB, 0xF0CFBC20, 0x9AF4361D};

// Returns 32 digits of 2/pi. The first after the point has position 0, and those before it are 0.
uint64_t DigitsOfTwoOverPi(int position) {
  const auto word = [](int index) -> uint64_t { return index < 0 ? 0 : kTwoOverPi[index]; };
  const int index = position >> 5;
  return ((word(index) << 32) | word(index + 1)) << (position & 31) >> 32;
}

// The angle `quarters * pi/2 + rest`, where |rest| <= pi/4.
struct Angle {
  uint32_t quarters;
  Pair rest;
};

// Multiplies x >= 0 by 2/pi in fixed point, with 2 bits before the point and 254 after it. Only 256
// digits of 2/pi matter: earlier ones add whole turns, and later ones are too small.
Angle Reduce(double x) {
  if (x < kHalfPi.high / 2) return {0, x};
  int exponent = 0;
  const auto significand = static_cast<uint64_t>(std::frexp(x, &exponent) * 0x1p53);
  const int first_digit = exponent - 53 - 2;

  constexpr int kWords = 8;
  std::array<uint32_t, kWords> product = {};  // The least significant word is first.
  for (int half = 0; half < 2; ++half) {
    const auto factor = static_cast<uint32_t>(significand >> (32 * half));
    uint64_t carry = 0;
    for (int at = 0; at + half < kWords; ++at) {
      carry +=
          product[at + half] + (factor * DigitsOfTwoOverPi(first_digit + (32 * (kWords - 1 - at))));
      product[at + half] = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
  }

  // Read as a signed number, the fraction is the distance from the closest quarter turn.
  const uint32_t top = product[kWords - 1];
  Pair fraction = static_cast<int32_t>(top << 2) * 0x1p-32;
  for (int at = kWords - 2; at >= 0; --at) {
    fraction = fraction + Scale(product[at], (32 * at) - 254);
  }
  return {(top + (1U << 29)) >> 30, fraction * kHalfPi};
}

// Sums Taylor's series of the sine or of the cosine, as the quarter demands.
Pair SineOf(Angle angle) {
  const bool is_cosine = (angle.quarters & 1) != 0;
  const Pair square = angle.rest * angle.rest;
  Pair sum = 1;
  for (int n = is_cosine ? 26 : 25; n >= 2; n -= 2) sum = 1 - (sum * square / (n * (n - 1)));
  if (!is_cosine) sum = sum * angle.rest;
  return (angle.quarters & 2) != 0 ? -sum : sum;
}

Pair CosineOf(Angle angle) { return SineOf({angle.quarters + 1, angle.rest}); }

// Returns the angle of a point that is not the origin, and has y >= 0.
Pair AngleOf(Pair y, Pair x) {
  if (x.high < 0) return (kHalfPi * 2) - AngleOf(y, -x);
  if (y.high > x.high) return kHalfPi - AngleOf(x, y);
  // Halving the angle twice makes the series short.
  Pair tangent = y / x;
  for (int halvings = 0; halvings < 2; ++halvings) {
    tangent = tangent / (SquareRoot((tangent * tangent) + 1) + 1);
  }
  return SumArcSeries(tangent, -(tangent * tangent)) * 4;
}

// Returns sqrt(1 - x^2).
Pair OtherSideOf(double x) { return SquareRoot(1 - ExactProduct(x, x)); }

// Returns atan2(y, x), for y >= 0.
double UpperAngleOf(double y, double x) {
  if (y == 0) return std::signbit(x) ? 2 * kHalfPi.high : 0;
  if (std::isinf(y) && std::isinf(x)) return AngleOf(1, std::copysign(1.0, x)).high;
  const double ratio = y / std::fabs(x);
  if (ratio < 0x1p-60) return x < 0 ? 2 * kHalfPi.high : ratio;
  if (ratio > 0x1p60) return kHalfPi.high;
  int exponent = 0;
  const double fraction = std::frexp(y, &exponent);
  return AngleOf(fraction, Scale(x, -exponent)).high;
}

}  // namespace

double Sin(double x) {
  if (!std::isfinite(x)) return kNan;
  if (std::fabs(x) < kTiny) return x;
  return std::copysign(1.0, x) * SineOf(Reduce(std::fabs(x))).high;
}

double Cos(double x) { return std::isfinite(x) ? CosineOf(Reduce(std::fabs(x))).high : kNan; }

double Tan(double x) {
  if (!std::isfinite(x)) return kNan;
  if (std::fabs(x) < kTiny) return x;
  const Angle angle = Reduce(std::fabs(x));
  return std::copysign(1.0, x) * (SineOf(angle) / CosineOf(angle)).high;
}

double Asin(double x) {
  if (std::isnan(x) || std::fabs(x) > 1) return kNan;
  if (std::fabs(x) < kTiny) return x;
  return std::copysign(AngleOf(std::fabs(x), OtherSideOf(x)).high, x);
}

double Acos(double x) { return std::fabs(x) <= 1 ? AngleOf(OtherSideOf(x), x).high : kNan; }

double Atan(double x) { return Atan2(x, 1); }

double Atan2(double y, double x) {
  if (std::isnan(y) || std::isnan(x)) return kNan;
  return std::copysign(UpperAngleOf(std::fabs(y), x), y);
}

}  // namespace refract::math
