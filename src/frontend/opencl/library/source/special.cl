// The error and gamma functions.

// Beyond this, erfc is zero.
#define ERFC_LIMIT (BITS == 32 ? 11 : 28)

// For |x| <= 1.
static real SmallErf(real x) { return Product(x, ErfSeries(x * x)); }

// For x >= 1/2, where erfc(x) is e^(-x^2) times a smooth function of 2 / (2 + x).
static real LargeErfc(real x) {
  x = min(x, (real)ERFC_LIMIT);
  const real u = Divide(Widen(2), ExactSum(2, x)).hi;
  return Product(u * ErfcSeries(u - 0.5f), ExpOfPair(-ExactProduct(x, x), 0));
}

real Erf(real x) {
  if (isnan(x)) return x;
  return Copysign(fabs(x) <= 1 ? SmallErf(x) : 1 - LargeErfc(fabs(x)), x);
}

real Erfc(real x) {
  if (isnan(x)) return x;
  if (fabs(x) < 0.5f) return 1 - SmallErf(x);
  const real tail = LargeErfc(fabs(x));
  return x > 0 ? tail : 2 - tail;
}

static pair WideLogOfPair(pair x) { return Add(WideLog(x.hi), Widen(x.lo / x.hi)); }

// log |gamma(x)|, for |x| < 2^PRECISION away from the poles.
static pair WideLogGamma(real x) {
  if (fabs(x) < POWER_OF_TWO(-PRECISION)) return -WideLog(x);

  // gamma(z) = gamma(z + 1) / z moves |x| to where Stirling's series is good.
  pair z = Widen(fabs(x));
  pair divisor = Widen(1);
  while (z.hi < 10) {
    divisor = Multiply(divisor, z);
    z = Add(z, Widen(1));
  }
  const real reciprocal = 1 / z.hi;
  const real series = reciprocal * StirlingSeries(reciprocal * reciprocal);
  pair sum = Add(Multiply(Add(z, Widen(-0.5f)), WideLogOfPair(z)), -z);
  sum = Add(sum, Add(Pair(LOG_SQRT_2PI_HI, LOG_SQRT_2PI_LO), Widen(series)));

  // |gamma(x)| = pi / (|x sin(pi x)| gamma(-x))
  if (x < 0) divisor = Divide(divisor, ExactProduct(fabs(x), fabs(Sinpi(x))));
  sum = Add(sum, -WideLogOfPair(divisor));
  return x < 0 ? Add(Pair(LOG_PI_HI, LOG_PI_LO), -sum) : sum;
}

static bool IsGammaPole(real x) { return IsZero(x) || (IsNegative(x) && Equal(floor(x), x)); }

int GammaSign(real x) {
  if (isnan(x) || IsGammaPole(x)) return 0;
  // Negative between -1 and 0, between -3 and -2, and so on.
  return Less(x, 0) && floor(0.5f * Floor(x)) != 0.5f * Floor(x) ? -1 : 1;
}

real Lgamma(real x) {
  if (!isfinite(x)) return fabs(x);
  if (IsGammaPole(x)) return REAL_INFINITY;
  if (x >= POWER_OF_TWO(PRECISION)) return x * (Log(x) - 1);
  if (x == 1 || x == 2) return 0;
  // Around those zeros, the general way would leave only rounding errors.
  if (fabs(x - 1) < 0.25f) return (x - 1) * LogGammaSeries(x - 1) - Log(x);
  if (fabs(x - 2) < 0.5f) return (x - 2) * LogGammaSeries(x - 2);
  return WideLogGamma(x).hi;
}

real Tgamma(real x) {
  if (IsZero(x)) return Copysign(REAL_INFINITY, x);
  if (isnan(x) || IsGammaPole(x)) return REAL_NAN;
  if (x > MAX_EXPONENT) return REAL_INFINITY;
  return Copysign(ExpOfPair(WideLogGamma(x), 0), GammaSign(x));
}
