// Computes the exact values of the builtins with MPFR.
#pragma once

#include "functions.h"

namespace refract::ulp {

template <int (*kExact)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)>
void Unary(mpfr_ptr result, const Arguments& a) {
  kExact(result, a.x, MPFR_RNDN);
}

template <int (*kExact)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)>
void Binary(mpfr_ptr result, const Arguments& a) {
  kExact(result, a.x, a.y, MPFR_RNDN);
}

template <int (*kExact)(mpfr_ptr, mpfr_srcptr, long, mpfr_rnd_t)>
void WithInteger(mpfr_ptr result, const Arguments& a) {
  kExact(result, a.x, a.n, MPFR_RNDN);
}

// The rest are the functions that MPFR lacks, or defines differently from OpenCL.
void Clamp(mpfr_ptr result, const Arguments& a);
// Clamps the result to [-2000, 2000], so that a half can hold it.
void ClampedIlogb(mpfr_ptr result, const Arguments& a);
void Degrees(mpfr_ptr result, const Arguments& a);
void Distance(mpfr_ptr result, const Arguments& a);  // From (x, y, 0) to (z, 0, 0).
void Fma(mpfr_ptr result, const Arguments& a);
void Fract(mpfr_ptr result, const Arguments& a);
void FrexpExponent(mpfr_ptr result, const Arguments& a);
void FrexpFraction(mpfr_ptr result, const Arguments& a);
void GammaSign(mpfr_ptr result, const Arguments& a);
void Length(mpfr_ptr result, const Arguments& a);  // Of (x, y, z).
void Lgamma(mpfr_ptr result, const Arguments& a);
void Logb(mpfr_ptr result, const Arguments& a);
void Maxmag(mpfr_ptr result, const Arguments& a);
void Minmag(mpfr_ptr result, const Arguments& a);
void Nan(mpfr_ptr result, const Arguments& a);
void Nextafter(mpfr_ptr result, const Arguments& a);
void NormalizedX(mpfr_ptr result, const Arguments& a);  // Of (x, y, z).
void Powr(mpfr_ptr result, const Arguments& a);
void Radians(mpfr_ptr result, const Arguments& a);
void Reciprocal(mpfr_ptr result, const Arguments& a);
void RemquoQuotient(mpfr_ptr result, const Arguments& a);  // The sign and the lowest seven bits.
void Rsqrt(mpfr_ptr result, const Arguments& a);
void Sign(mpfr_ptr result, const Arguments& a);
void Step(mpfr_ptr result, const Arguments& a);

}  // namespace refract::ulp
