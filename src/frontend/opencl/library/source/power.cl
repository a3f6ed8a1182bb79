// x^y = e^(y log(x)). The exponential magnifies the error of its argument, so that is a pair.

// |x|^y, where neither is NaN and y is not 0.
static real PowerOfMagnitude(real x, pair y) {
  if (!IsFiniteNonzero(x)) return IsZero(x) == IsNegative(y.hi) ? REAL_INFINITY : 0;
  // With a larger y, even the neighbors of 1 overflow or vanish.
  const real limit = POWER_OF_TWO(PRECISION + 12);
  return ExpOfPair(Multiply(WideLog(x), Pair(clamp(y.hi, -limit, limit), y.lo)), 0);
}

// Most powers are of this kind: no special case is near, and y magnifies errors little.
static bool IsModestPower(real x, real y) {
  return (as_ureal(x) - HIDDEN_BIT < INFINITY_BITS - HIDDEN_BIT) & (fabs(y) <= 4);
}

static real ModestPower(real x, real y) {
  const pair logarithm = SplitLog(x);
  const real y_hi = UpperHalf(y);
  const real rest = mad(y - y_hi, logarithm.hi, y * logarithm.lo);
  return ExpOfPair(Renormalize(y_hi * logarithm.hi, rest), 0);
}

static pair IntegerToPair(int n) { return ExactSum(n & ~0xff, n & 0xff); }

real Pow(real x, real y) {
  if (IsModestPower(x, y)) return ModestPower(x, y);
  if (IsZero(y) || x == 1) return 1;
  if (isnan(x) || isnan(y)) return REAL_NAN;
  const bool is_integer = Equal(trunc(y), y);
  if (Less(x, 0) && isfinite(x) && !is_integer) return REAL_NAN;
  const real magnitude = PowerOfMagnitude(x, Widen(y));
  const bool is_odd = is_integer && trunc(0.5f * y) != 0.5f * y;
  return is_odd ? Copysign(magnitude, x) : magnitude;
}

real Powr(real x, real y) {
  if (IsModestPower(x, y)) return ModestPower(x, y);
  if (Less(x, 0) || isnan(x) || isnan(y) || (x == 1 && isinf(y))) return REAL_NAN;
  if (IsZero(y)) return IsFiniteNonzero(x) ? 1 : REAL_NAN;
  return PowerOfMagnitude(x, Widen(y));
}

real Pown(real x, int n) {
  if (n == 0) return 1;
  if (isnan(x)) return x;
  const real magnitude = PowerOfMagnitude(x, IntegerToPair(n));
  return n & 1 ? Copysign(magnitude, x) : magnitude;
}

real Rootn(real x, int n) {
  if (n == 0 || isnan(x) || (Less(x, 0) && !(n & 1))) return REAL_NAN;
  const real magnitude = PowerOfMagnitude(x, Divide(Widen(1), IntegerToPair(n)));
  return n & 1 ? Copysign(magnitude, x) : magnitude;
}
