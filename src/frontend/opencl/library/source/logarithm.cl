// log(x) = k log(2) + log(1 + f), where 1 + f lies between sqrt(1/2) and sqrt(2).

// Gives (k, f), exactly, for a positive normal x. The offset carries into the exponent just where
// the mantissa reaches sqrt(2).
static real2 ReduceNormalForLog(real x) {
  const ureal offset = as_ureal(x) - as_ureal(0.5f * SQRT2);
  const int k = (sreal)offset >> FRACTION_BITS;
  return (real2)((real)k, as_real(as_ureal(x) - (offset & -HIDDEN_BIT)) - 1);
}

// The same for any positive finite x.
static real2 ReduceForLog(real x) {
  const real2 reduced = ReduceNormalForLog(Mantissa(x));
  return (real2)(reduced.x + Exponent(x), reduced.y);
}

static bool IsPositiveFinite(real x) { return as_ureal(x) - 1 < INFINITY_BITS - 1; }

// The logarithm, to any base, of what is not positive and finite.
static real SpecialLog(real x) {
  if (IsZero(x)) return -REAL_INFINITY;
  return IsNegative(x) ? REAL_NAN : x;
}

// log(1 + f) - f
static real LogTail(real f) { return f * f * LogSeries(f); }

// log(x) + a much smaller correction.
static real CorrectedLog(real x, real correction) {
  const real2 reduced = ReduceForLog(x);
  const real k = reduced.x;
  const real f = reduced.y;
  return (k * LN2_HI + f) + (LogTail(f) + mad(k, LN2_LO, correction));
}

static real LogOfPair(pair x) { return CorrectedLog(x.hi, x.lo / x.hi); }

real Log(real x) { return IsPositiveFinite(x) ? CorrectedLog(x, 0) : SpecialLog(x); }

// In these two, the bulk of f's factor is a power of two, which multiplies exactly.

real Log2(real x) {
  if (!IsPositiveFinite(x)) return SpecialLog(x);
  const real2 reduced = ReduceForLog(x);
  const real f = reduced.y;
  return reduced.x + (f + mad(f, LOG2_E_MINUS_ONE, LogTail(f) * LOG2_E));
}

real Log10(real x) {
  if (!IsPositiveFinite(x)) return SpecialLog(x);
  const real2 reduced = ReduceForLog(x);
  const real k = reduced.x;
  const real f = reduced.y;
  const real rest = mad(f, LOG10_E_MINUS_HALF, mad(LogTail(f), LOG10_E, k * LOG10_2_LO));
  return (k * LOG10_2_HI + 0.5f * f) + rest;
}

real Log1p(real x) {
  if (fabs(x) < POWER_OF_TWO(-PRECISION)) return x;
  if (fabs(x) < 0.25f) return x + LogTail(x);
  const pair sum = ExactSum(1, x);
  return IsPositiveFinite(sum.hi) ? LogOfPair(sum) : SpecialLog(sum.hi);
}

// log(x) with a few more bits, for a positive normal x. `hi` has only half the precision.
static pair SplitLog(real x) {
  const real2 reduced = ReduceNormalForLog(x);
  const real bulk = reduced.x * LN2_HI;
  const real f = reduced.y;
  const real tail = mad(reduced.x, LN2_LO, LogTail(f));
  const real hi = UpperHalf(bulk + (f + tail));
  return Pair(hi, ((bulk - hi) + f) + tail);
}

// log(x) with a dozen more bits, for a positive finite x. log(1 + f) = 2 atanh(f / (2 + f)), whose
// series shrinks so fast that only two terms need pairs.
static pair WideLog(real x) {
  const real2 reduced = ReduceForLog(x);
  const real k = reduced.x;
  const real f = reduced.y;
  const pair s = Divide(Widen(f), Renormalize(2, f));
  const pair square = Multiply(s, s);
  const pair series =
      Renormalize(TWO_THIRDS_HI, mad(square.hi, AtanhSeries(square.hi), TWO_THIRDS_LO));
  const pair log1p_f = Multiply(s, Add(Widen(2), Multiply(square, series)));
  return Add(Renormalize(k * LN2_HI, k * LN2_LO), log1p_f);
}

#if BITS == 32
float NativeLog10(float x) { return native_log2(x) * (LOG10_2_HI + LOG10_2_LO); }
#endif
