// Builtins that may not be off at all. They work on encodings, so flushing does not harm them.

// How many bits a significand can move left in its word, keeping the top one clear.
#define SPARE_BITS (BITS - 1 - PRECISION)

static bool IsFiniteNonzero(real x) { return MagnitudeBits(x) - 1 < INFINITY_BITS - 1; }

// How far a subnormal's leading bit is below the hidden bit; 0 for a normal number.
static int SubnormalShift(real x) { return max((int)clz(MagnitudeBits(x)) - (SPARE_BITS + 1), 0); }

// For finite x other than 0, |x| = Mantissa(x) * 2^Exponent(x). The mantissa is in [1, 2), and the
// significand is the same digits as an integer.
static int Exponent(real x) {
  return max((int)(MagnitudeBits(x) >> FRACTION_BITS), 1) - MAX_EXPONENT - SubnormalShift(x);
}

static ureal FractionBits(real x) { return (as_ureal(x) << SubnormalShift(x)) & (HIDDEN_BIT - 1); }

static ureal Significand(real x) { return HIDDEN_BIT | FractionBits(x); }

static real Mantissa(real x) { return as_real(as_ureal((real)1) | FractionBits(x)); }

// Ties go to even. The top bit is clear, and 0 < count < BITS.
static ureal ShiftToNearest(ureal value, int count) {
  return (value + (BIT(count - 1) - 1) + ((value >> count) & 1)) >> count;
}

// Rounds a significand that has SPARE_BITS more bits, and gives it an exponent of any size.
static real Assemble(ureal extended, int exponent) {
  if (exponent > MAX_EXPONENT) return REAL_INFINITY;
  const int count = SPARE_BITS + max(MIN_EXPONENT - exponent, 0);
  if (count >= BITS) return 0;
  // The hidden bit adds one to the exponent's field, as does a carry out of the rounding.
  const ureal field = max(exponent - MIN_EXPONENT, 0);
  return as_real((field << FRACTION_BITS) + ShiftToNearest(extended, count));
}

real Ldexp(real x, int n) {
  if (!IsFiniteNonzero(x)) return x;
  const int exponent = Exponent(x) + clamp(n, -4 * MAX_EXPONENT, 4 * MAX_EXPONENT);
  return Copysign(Assemble(Significand(x) << SPARE_BITS, exponent), x);
}

real FrexpFraction(real x) { return IsFiniteNonzero(x) ? Copysign(0.5f * Mantissa(x), x) : x; }

int FrexpExponent(real x) { return IsFiniteNonzero(x) ? Exponent(x) + 1 : 0; }

int Ilogb(real x) {
  if (IsFiniteNonzero(x)) return Exponent(x);
  if (isnan(x)) return FP_ILOGBNAN;
  return isinf(x) ? INT_MAX : FP_ILOGB0;
}

real Logb(real x) {
  if (IsFiniteNonzero(x)) return Exponent(x);
  return IsZero(x) ? -REAL_INFINITY : fabs(x);
}

real Round(real x) {
  const real whole = trunc(x);
  return Copysign(fabs(x - whole) >= 0.5f ? fabs(whole) + 1 : whole, x);
}

real ModfFraction(real x) {
  if (IS_TINY(x)) return x;
  return Copysign(isinf(x) ? 0 : x - trunc(x), x);
}

// Long division of |x| by |y|, which are finite and not 0. Gives the remainder, and in `.y` the
// quotient modulo 128. The quotient is rounded to nearest or else towards zero.
static real2 DivideMagnitudes(real x, real y, bool to_nearest) {
  // Count in halves of y's last place, so that half of y is whole.
  const int unit = Exponent(y) - 1;
  const ureal divisor = 2 * Significand(y);
  int digits = Exponent(x) - unit;
  if (digits < 0) return (real2)(Copysign(x, 1), 0);

  ureal rest = Significand(x);
  uint quotient = 0;
  while (digits > 0) {
    const int count = min(digits, SPARE_BITS);
    const ureal part = (rest << count) / divisor;
    rest = (rest << count) - part * divisor;
    quotient = (quotient << count) + (uint)part;
    digits -= count;
  }
  const bool rounds_up = to_nearest && 2 * rest + (quotient & 1) > divisor;
  // It fits the precision: the result of a remainder is always representable.
  const real units = rounds_up ? -(real)(divisor - rest) : (real)rest;
  return (real2)(Ldexp(units, unit - FRACTION_BITS), (real)((quotient + rounds_up) & 127));
}

static real SignedRemainder(real x, real y, bool to_nearest) {
  if (!isfinite(x) || isnan(y) || IsZero(y)) return REAL_NAN;
  if (IsZero(x) || isinf(y)) return x;
  return as_real(as_ureal(DivideMagnitudes(x, y, to_nearest).x) ^ (as_ureal(x) & SIGN_BIT));
}

real Fmod(real x, real y) { return SignedRemainder(x, y, false); }

real Remainder(real x, real y) { return SignedRemainder(x, y, true); }

int RemquoQuotient(real x, real y) {
  if (!IsFiniteNonzero(x) || !IsFiniteNonzero(y)) return 0;
  const int quotient = DivideMagnitudes(x, y, true).y;
  return IsNegative(x) == IsNegative(y) ? quotient : -quotient;
}

// Of the two neighbors of an inexact sum, the one whose last bit is set.
static real RoundToOdd(pair sum) {
  if (sum.lo == 0) return sum.hi;
  return as_real((as_ureal(sum.hi) - (IsNegative(sum.lo) != IsNegative(sum.hi))) | 1);
}

// Scales the product to [1, 4), where it is the exact sum of two reals. Rounding the two least of
// the three terms to odd then leaves a single rounding that matters (Boldo and Melquiond, 2008).
real Fma(real a, real b, real c) {
  if (!IsFiniteNonzero(a) || !IsFiniteNonzero(b)) return ProductPlus(a, b, c);
  if (!isfinite(c)) return c;
  const int scale = Exponent(a) + Exponent(b);
  real addend = 0;
  if (!IsZero(c)) {
    const int gap = Exponent(c) - scale;
    if (gap > PRECISION + 2) return c;
    // Far below the product's last bit, only the sign counts.
    addend = Copysign(Mantissa(c), c) * POWER_OF_TWO(max(gap, -2 * PRECISION - 4));
  }
  const pair product = ExactProduct(Copysign(Mantissa(a), a), Copysign(Mantissa(b), b));
  const pair leading = ExactSum(addend, product.hi);
  const pair sum = ExactSum(leading.hi, RoundToOdd(ExactSum(leading.lo, product.lo)));
  if (sum.hi == 0) return 0;

  // A subnormal result is rounded again, and must know which side of a tie it is on.
  ureal extended = Significand(sum.hi) << SPARE_BITS;
  if (sum.lo != 0) extended += IsNegative(sum.lo) == IsNegative(sum.hi) ? 1 : -1;
  return Copysign(Assemble(extended, Exponent(sum.hi) + scale), sum.hi);
}
