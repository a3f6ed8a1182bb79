// b^x = 2^k e^r, where k is the integer nearest to x log2(b), and so |r| <= ln(2) / 2.

// Beyond 2 to this power, or its reciprocal, every result is infinity or zero.
#define EXP2_LIMIT ((real)(MAX_EXPONENT + PRECISION + 16))

// e^r 2^k. It scales in two steps, since 2^k itself may be out of range.
static real ScaledExp(real r, int k) {
  const real e = 1 + mad(r * r, ExpSeries(r), r);
  return Product(e * POWER_OF_TWO(k >> 1), POWER_OF_TWO(k - (k >> 1)));
}

static real SubtractLn2s(real x, real count) { return (x - count * LN2_HI) - count * LN2_LO; }

// e^x 2^n, for a small n and any x but NaN.
static real ExpOfPair(pair x, int n) {
  const real limited = clamp(x.hi, -EXP2_LIMIT * LN2, EXP2_LIMIT * LN2);
  const real k = rint(limited * LOG2_E);
  return ScaledExp(SubtractLn2s(limited, k) + (limited == x.hi ? x.lo : 0), (int)k + n);
}

real Exp(real x) { return isnan(x) ? x : ExpOfPair(Widen(x), 0); }

real Exp2(real x) {
  if (isnan(x)) return x;
  x = clamp(x, -EXP2_LIMIT, EXP2_LIMIT);
  const real k = rint(x);
  return ScaledExp((x - k) * LN2, (int)k);
}

real Exp10(real x) {
  if (isnan(x)) return x;
  x = clamp(x, -EXP2_LIMIT * LOG10_2_HI, EXP2_LIMIT * LOG10_2_HI);
  const real k = rint(x * LOG2_10);
  return ScaledExp(((x - k * LOG10_2_HI) - k * LOG10_2_LO) * LN10, (int)k);
}

real Expm1(real x) {
  if (isnan(x) || fabs(x) < POWER_OF_TWO(-PRECISION)) return x;
  if (fabs(x) > PRECISION) return Exp(x) - 1;
  const real k = rint(x * LOG2_E);
  const real r = SubtractLn2s(x, k);
  const real scale = POWER_OF_TWO((int)k);
  return ((scale - 1) + scale * r) + scale * (r * r * ExpSeries(r));
}

#if BITS == 32
float NativeExp10(float x) { return native_exp2(x * LOG2_10); }
#endif
