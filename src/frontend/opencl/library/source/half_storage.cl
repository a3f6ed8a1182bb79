// Halves as encodings, for devices that have no half type, and for rounding in a chosen direction.

#define HALF_INFINITY 0x7c00U
#define HALF_NAN 0x7e00U
#define HALF_SIGN 0x8000U
#define HALF_FRACTION_BITS 10
#define HALF_MAX_EXPONENT 15
#define HALF_MIN_EXPONENT (-14)

real DecodeHalf(uint bits) {
  const uint magnitude = bits & (HALF_SIGN - 1);
  const ureal aligned = (ureal)magnitude << (FRACTION_BITS - HALF_FRACTION_BITS);
  real value = as_real(aligned + ((ureal)(MAX_EXPONENT - HALF_MAX_EXPONENT) << FRACTION_BITS));
  if (magnitude < 1 << HALF_FRACTION_BITS) value = magnitude * (real)0x1p-24f;
  if (magnitude >= HALF_INFINITY) value = as_real(aligned | INFINITY_BITS);
  return as_real(as_ureal(value) | (ureal)(bits & HALF_SIGN) << (BITS - 16));
}

// If not to nearest, an inexact magnitude is rounded up or else down.
static uint EncodeHalf(real x, bool to_nearest, bool up) {
  const uint sign = IsNegative(x) ? HALF_SIGN : 0;
  if (isnan(x)) return sign | HALF_NAN;
  if (isinf(x)) return sign | HALF_INFINITY;
  if (IsZero(x)) return sign;
  const int exponent = Exponent(x);
  if (exponent > HALF_MAX_EXPONENT) return sign | (HALF_INFINITY - !(to_nearest || up));

  const int subnormal_shift = clamp(HALF_MIN_EXPONENT - exponent, 0, HALF_FRACTION_BITS + 2);
  const int count = FRACTION_BITS - HALF_FRACTION_BITS + subnormal_shift;
  const ureal significand = Significand(x);
  const uint rounded = to_nearest ? ShiftToNearest(significand, count)
                                  : (significand + (up ? BIT(count) - 1 : 0)) >> count;
  return sign | ((max(exponent - HALF_MIN_EXPONENT, 0) << HALF_FRACTION_BITS) + rounded);
}

uint EncodeHalfToNearest(real x) { return EncodeHalf(x, true, false); }

uint EncodeHalfTowardZero(real x) { return EncodeHalf(x, false, false); }

uint EncodeHalfUpward(real x) { return EncodeHalf(x, false, !IsNegative(x)); }

uint EncodeHalfDownward(real x) { return EncodeHalf(x, false, IsNegative(x)); }
