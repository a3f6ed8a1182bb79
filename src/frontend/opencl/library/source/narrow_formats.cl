// Narrower formats as encodings, for devices that have no half type, and for rounding in a chosen direction.

#define HALF_INFINITY 0x7c00U
#define HALF_SIGN 0x8000U
#define HALF_FRACTION_BITS 10
#define HALF_MAX_EXPONENT 15

real DecodeHalf(uint bits) {
  const uint magnitude = bits & (HALF_SIGN - 1);
  const ureal aligned = (ureal)magnitude << (FRACTION_BITS - HALF_FRACTION_BITS);
  real value = as_real(aligned + ((ureal)(MAX_EXPONENT - HALF_MAX_EXPONENT) << FRACTION_BITS));
  if (magnitude < 1 << HALF_FRACTION_BITS) value = magnitude * (real)0x1p-24f;
  if (magnitude >= HALF_INFINITY) value = as_real(aligned | INFINITY_BITS);
  return as_real(as_ureal(value) | (ureal)(bits & HALF_SIGN) << (BITS - 16));
}

// Rounds to the format of `width` bits, 16 or 32. If not to nearest, an inexact magnitude goes up or
// else down.
static uint Encode(real x, int width, bool to_nearest, bool up) {
  const int fraction_bits = width == 16 ? HALF_FRACTION_BITS : FLT_MANT_DIG - 1;
  const int max_exponent = width == 16 ? HALF_MAX_EXPONENT : FLT_MAX_EXP - 1;
  const uint infinity = (2U * max_exponent + 1) << fraction_bits;
  const uint sign = (uint)IsNegative(x) << (width - 1);
  if (isnan(x)) return sign | infinity | 1U << (fraction_bits - 1);
  if (isinf(x)) return sign | infinity;
  if (IsZero(x)) return sign;
  if (Exponent(x) > max_exponent) return sign | (infinity - !(to_nearest || up));

  // As in Assemble, the hidden bit and any carry add to the exponent's field.
  const int field = Exponent(x) + max_exponent - 1;
  const int count = FRACTION_BITS - fraction_bits + clamp(-field, 0, fraction_bits + 2);
  const ureal significand = Significand(x);
  const uint rounded = to_nearest ? ShiftToNearest(significand, count)
                                  : (significand + (up ? BIT(count) - 1 : 0)) >> count;
  return sign | ((max(field, 0) << fraction_bits) + rounded);
}

uint EncodeToNearest(real x, int width) { return Encode(x, width, true, false); }

uint EncodeTowardZero(real x, int width) { return Encode(x, width, false, false); }

uint EncodeUpward(real x, int width) { return Encode(x, width, false, !IsNegative(x)); }

uint EncodeDownward(real x, int width) { return Encode(x, width, false, IsNegative(x)); }
