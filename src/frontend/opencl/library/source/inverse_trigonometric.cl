// Arcsines come from a polynomial up to 1/2, and arctangents from one up to 1. Symmetries give the
// rest.

// quarter_turns * pi / 2 - x
static real TurnsMinus(real quarter_turns, real x) {
  return quarter_turns * (0.5f * PI_HI) - (x - quarter_turns * (0.5f * PI_LO));
}

static real InHalfTurns(real radians) {
  if (IS_TINY(radians)) return Product(radians, INVERSE_PI_HI);
  return Copysign(Multiply(Widen(radians), Pair(INVERSE_PI_HI, INVERSE_PI_LO)).hi, radians);
}

static real SmallAsin(pair x) {
  const real square = x.hi * x.hi;
  return x.hi + mad(x.hi * square, AsinSeries(square), x.lo);
}

// acos(x) = 2 asin(sqrt((1 - x) / 2)), for x from 1/2 to 1.
static real SmallAcos(real x) { return 2 * SmallAsin(SquareRoot(Widen(0.5f * (1 - x)))); }

real Asin(real x) {
  if (IS_TINY(x)) return x;
  const real a = fabs(x);
  if (isnan(x) || a > 1) return REAL_NAN;
  return Copysign(a <= 0.5f ? SmallAsin(Widen(a)) : TurnsMinus(1, SmallAcos(a)), x);
}

real Acos(real x) {
  const real a = fabs(x);
  if (isnan(x) || a > 1) return REAL_NAN;
  if (a <= 0.5f) return TurnsMinus(1, SmallAsin(Widen(x)));
  const real of_magnitude = SmallAcos(a);
  return x > 0 ? of_magnitude : TurnsMinus(2, of_magnitude);
}

static real SmallAtan(real x) {
  const real square = x * x;
  return mad(x * square, AtanSeries(square), x);
}

real Atan(real x) {
  if (IS_TINY(x)) return x;
  const real a = fabs(x);
  const real small = SmallAtan(a > 1 ? 1 / min(a, POWER_OF_TWO(2 * PRECISION)) : a);
  return Copysign(a > 1 ? TurnsMinus(1, small) : small, x);
}

// atan(small / large), where 0 <= small <= large.
static real AtanOfRatio(real small, real large) {
  if (Equal(small, large)) return IsZero(small) ? 0 : 0.25f * PI_HI;
  if (isinf(large)) return 0;
  const real scale = POWER_OF_TWO(-ScaleExponent(large));
  small = Product(small, scale);
  large = Product(large, scale);
  if (IsZero(small)) return 0;  // Both are, if they were floats that have been flushed.
  if (IS_TINY(small)) return Quotient(small, large);
  return SmallAtan(Divide(Widen(small), Widen(large)).hi);
}

real Atan2(real y, real x) {
  if (isnan(x) || isnan(y)) return REAL_NAN;
  // Where floats are flushed, two subnormal ones must both count as zero.
  const bool is_steep = BITS == 64 ? Less(fabs(x), fabs(y)) : fabs(x) < fabs(y);
  const real from_axis = AtanOfRatio(fabs(is_steep ? x : y), fabs(is_steep ? y : x));
  if (is_steep) return Copysign(TurnsMinus(1, Copysign(from_axis, x)), y);
  return Copysign(IsNegative(x) ? TurnsMinus(2, from_axis) : from_axis, y);
}

real Asinpi(real x) { return InHalfTurns(Asin(x)); }

real Acospi(real x) { return InHalfTurns(Acos(x)); }

real Atanpi(real x) { return InHalfTurns(Atan(x)); }

real Atan2pi(real y, real x) { return InHalfTurns(Atan2(y, x)); }
