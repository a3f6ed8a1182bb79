// Builtins whose results depend on the format, so that half cannot borrow them from float.

static ureal MagnitudeBits(real x) { return as_ureal(x) & (SIGN_BIT - 1); }

static bool IsNegative(real x) { return as_ureal(x) >= SIGN_BIT; }

// Unlike x == 0, it is false for a subnormal on every device.
static bool IsZero(real x) { return MagnitudeBits(x) == 0; }

// Whether a double is so small that a subnormal counts beside it. Other formats may be flushed.
#if BITS == 64
#define IS_TINY(x) (fabs(x) < POWER_OF_TWO(MIN_EXPONENT + PRECISION + 2))
#else
#define IS_TINY(x) false
#endif

real Copysign(real x, real y) { return FROM_BITS(MagnitudeBits(x) | (as_ureal(y) & SIGN_BIT)); }

real Nextafter(real x, real y) {
  if (isnan(x) || isnan(y)) return REAL_NAN;
  if (as_ureal(x) == as_ureal(y) || (IsZero(x) && IsZero(y))) return y;
  if (IsZero(x)) return Copysign(FROM_BITS(1), y);
  const bool grows = IsNegative(x) == IsNegative(y) && MagnitudeBits(y) > MagnitudeBits(x);
  return FROM_BITS(grows ? as_ureal(x) + 1 : as_ureal(x) - 1);
}

real Fract(real x) {
  if (isnan(x) || IsZero(x)) return x;
  if (isinf(x)) return Copysign(0, x);
  const real below_one = FROM_BITS(as_ureal((real)1) - 1);
  if (IS_TINY(x)) return IsNegative(x) ? below_one : x;
  return min(x - floor(x), below_one);
}
