// The hyperbolic functions and their inverses, from their definitions. Where those cancel, a
// polynomial or pairs take over.

// Below this, x^2 is lost beside 1. Above its reciprocal, 1 is lost beside x^2.
#define NEGLIGIBLE POWER_OF_TWO(-PRECISION / 2 - 1)

// (e^|x| + sign e^-|x|) / 2. Halving first puts off overflow.
static real MeanOfExponentials(real x, real sign) {
  const real growing = ExpOfPair(Widen(fabs(x)), -1);
  return growing + 0.25f * sign / min(growing, POWER_OF_TWO(PRECISION));
}

real Sinh(real x) {
  if (IS_TINY(x)) return x;
  if (isnan(x)) return x;
  const real square = x * x;
  return Copysign(square < 1 ? mad(x * square, SinhSeries(square), x) : MeanOfExponentials(x, -1), x);
}

real Cosh(real x) { return isnan(x) ? x : MeanOfExponentials(x, 1); }

real Tanh(real x) {
  if (IS_TINY(x)) return x;
  if (isnan(x)) return x;
  const real a = min(fabs(x), (real)PRECISION);
  const real square = a * a;
  return Copysign(a < 0.625f ? mad(a * square, TanhSeries(square), a) : 1 - 2 / (Exp(2 * a) + 1), x);
}

// log(x + sqrt(x^2 + addend)), for a positive finite x.
static real LogOfRootSum(real x, real addend) {
  if (x * NEGLIGIBLE > 1) return CorrectedLog(x, LN2);
  return LogOfPair(Add(Widen(x), SquareRoot(Add(ExactProduct(x, x), Widen(addend)))));
}

real Asinh(real x) {
  if (!isfinite(x) || fabs(x) < NEGLIGIBLE) return x;
  return Copysign(LogOfRootSum(fabs(x), 1), x);
}

real Acosh(real x) {
  if (x < 1) return REAL_NAN;
  return isfinite(x) ? LogOfRootSum(x, -1) : x;
}

real Atanh(real x) {
  const real a = fabs(x);
  if (isnan(x) || a < NEGLIGIBLE) return x;
  if (a >= 1) return a == 1 ? Copysign(REAL_INFINITY, x) : REAL_NAN;
  return Copysign(0.5f * LogOfPair(Divide(ExactSum(1, a), ExactSum(1, -a))), x);
}
