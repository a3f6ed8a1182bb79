#include "exact.h"

#include <cmath>

namespace refract::ulp {

void Degrees(mpfr_ptr result, const Arguments& a) {
  mpfr_const_pi(result, MPFR_RNDN);
  mpfr_div(result, a.x, result, MPFR_RNDN);
  mpfr_mul_ui(result, result, 180, MPFR_RNDN);
}

void Radians(mpfr_ptr result, const Arguments& a) {
  mpfr_const_pi(result, MPFR_RNDN);
  mpfr_mul(result, a.x, result, MPFR_RNDN);
  mpfr_div_ui(result, result, 180, MPFR_RNDN);
}

void Fma(mpfr_ptr result, const Arguments& a) { mpfr_fma(result, a.x, a.y, a.z, MPFR_RNDN); }

void FrexpFraction(mpfr_ptr result, const Arguments& a) {
  mpfr_exp_t exponent = 0;
  mpfr_frexp(&exponent, result, a.x, MPFR_RNDN);
}

void Lgamma(mpfr_ptr result, const Arguments& a) {
  int sign = 0;
  mpfr_lgamma(result, &sign, a.x, MPFR_RNDN);
}

void Logb(mpfr_ptr result, const Arguments& a) {
  mpfr_abs(result, a.x, MPFR_RNDN);
  mpfr_log2(result, result, MPFR_RNDN);
  mpfr_floor(result, result);
}

void Powr(mpfr_ptr result, const Arguments& a) {
  mpfr_powr(result, a.x, a.y, MPFR_RNDN);
  if (mpfr_nan_p(a.y)) mpfr_set_nan(result);
}

void RemquoQuotient(mpfr_ptr result, const Arguments& a) {
  long quotient = 0;
  mpfr_remquo(result, &quotient, a.x, a.y, MPFR_RNDN);
  mpfr_set_si(result, mpfr_nan_p(result) ? 0 : quotient % 128, MPFR_RNDN);
}

// Unlike MPFR's own, it gives -infinity for -0.
void Rsqrt(mpfr_ptr result, const Arguments& a) {
  mpfr_sqrt(result, a.x, MPFR_RNDN);
  mpfr_ui_div(result, 1, result, MPFR_RNDN);
}

void Reciprocal(mpfr_ptr result, const Arguments& a) { mpfr_ui_div(result, 1, a.x, MPFR_RNDN); }

void Nan(mpfr_ptr result, const Arguments& /*a*/) { mpfr_set_nan(result); }

void Clamp(mpfr_ptr result, const Arguments& a) {
  mpfr_max(result, a.x, a.y, MPFR_RNDN);
  mpfr_min(result, result, a.z, MPFR_RNDN);
}

void Sign(mpfr_ptr result, const Arguments& a) {
  if (mpfr_zero_p(a.x)) {
    mpfr_set(result, a.x, MPFR_RNDN);
  } else {
    mpfr_set_si(result, mpfr_sgn(a.x), MPFR_RNDN);
  }
}

void Step(mpfr_ptr result, const Arguments& a) {
  mpfr_set_si(result, mpfr_less_p(a.y, a.x) != 0 ? 0 : 1, MPFR_RNDN);
}

void Fract(mpfr_ptr result, const Arguments& a) {
  mpfr_frac(result, a.x, MPFR_RNDN);
  if (mpfr_regular_p(a.x) == 0) return;
  mpfr_rint_floor(result, a.x, MPFR_RNDN);
  mpfr_sub(result, a.x, result, MPFR_RNDN);
  const double below_one = 1 - std::ldexp(1.0, -a.format.precision());
  if (mpfr_cmp_d(result, below_one) > 0) mpfr_set_d(result, below_one, MPFR_RNDN);
}

void FrexpExponent(mpfr_ptr result, const Arguments& a) {
  mpfr_set_si(result, mpfr_regular_p(a.x) != 0 ? mpfr_get_exp(a.x) : 0, MPFR_RNDN);
}

// Clang's FP_ILOGB0 is INT_MIN, and its FP_ILOGBNAN is INT_MAX.
void ClampedIlogb(mpfr_ptr result, const Arguments& a) {
  constexpr long kLimit = 2000;
  const long special = mpfr_zero_p(a.x) ? -kLimit : kLimit;
  mpfr_set_si(result, mpfr_regular_p(a.x) != 0 ? mpfr_get_exp(a.x) - 1 : special, MPFR_RNDN);
}

void GammaSign(mpfr_ptr result, const Arguments& a) {
  int sign = 0;
  mpfr_lgamma(result, &sign, a.x, MPFR_RNDN);
  mpfr_set_si(result, sign, MPFR_RNDN);
}

void Maxmag(mpfr_ptr result, const Arguments& a) {
  const int order = mpfr_cmpabs(a.x, a.y);
  mpfr_max(result, order < 0 ? a.y : a.x, order > 0 ? a.x : a.y, MPFR_RNDN);
}

void Minmag(mpfr_ptr result, const Arguments& a) {
  const int order = mpfr_cmpabs(a.x, a.y);
  mpfr_min(result, order > 0 ? a.y : a.x, order < 0 ? a.x : a.y, MPFR_RNDN);
}

void Nextafter(mpfr_ptr result, const Arguments& a) {
  const double x = mpfr_get_d(a.x, MPFR_RNDN);
  const double y = mpfr_get_d(a.y, MPFR_RNDN);
  double next = x == y ? y : x + y;  // The sum is for a NaN operand.
  if (std::islessgreater(x, y)) {
    const uint64_t bits = EncodeFloat(x == 0 ? std::copysign(0.0, y) : x, a.format.bits);
    const bool grows = x == 0 || (x < y) == (x > 0);
    next = DecodeFloat(grows ? bits + 1 : bits - 1, a.format.bits);
  }
  mpfr_set_d(result, next, MPFR_RNDN);
}

void Length(mpfr_ptr result, const Arguments& a) {
  mpfr_hypot(result, a.x, a.y, MPFR_RNDN);
  mpfr_hypot(result, result, a.z, MPFR_RNDN);
}

void Distance(mpfr_ptr result, const Arguments& a) {
  mpfr_sub(result, a.x, a.z, MPFR_RNDN);
  mpfr_hypot(result, result, a.y, MPFR_RNDN);
}

void NormalizedX(mpfr_ptr result, const Arguments& a) {
  Length(result, a);
  mpfr_div(result, a.x, result, MPFR_RNDN);
}

}  // namespace refract::ulp
