// Operators that are right for subnormals even on a device that flushes them. The library uses them
// wherever a subnormal can matter, and keep_subnormals.cc puts them in place of a program's own.

static bool IsSubnormal(real x) { return MagnitudeBits(x) - 1 < HIDDEN_BIT - 1; }

// Integers in the order of the numbers. The device's own comparison then only has to catch NaNs.
static sreal Ordinal(real x) { return IsNegative(x) ? -(sreal)MagnitudeBits(x) : as_ureal(x); }

bool Equal(real a, real b) { return (a == b) & (Ordinal(a) == Ordinal(b)); }

bool NotEqual(real a, real b) { return !Equal(a, b); }

bool Less(real a, real b) { return (a <= b) & (Ordinal(a) < Ordinal(b)); }

bool LessOrEqual(real a, real b) { return (a <= b) & (Ordinal(a) <= Ordinal(b)); }

bool Greater(real a, real b) { return Less(b, a); }

bool GreaterOrEqual(real a, real b) { return LessOrEqual(b, a); }

real Minimum(real a, real b) { return (Less(b, a) | isnan(a)) ? b : a; }

real Maximum(real a, real b) { return (Less(a, b) | isnan(a)) ? b : a; }

real Floor(real x) { return floor(IsSubnormal(x) ? Copysign(0.5f, x) : x); }

real Ceiling(real x) { return -Floor(-x); }

#if BITS == 32

// OpenCL lets arithmetic on floats flush.
#define Difference(a, b) ((a) - (b))
#define Product(a, b) ((a) * (b))
#define Scaled Product
#define Quotient(a, b) ((a) / (b))
#define ProductPlus(a, b, c) ((a) * (b) + (c))

#else

// Small numbers are worked on at this power of two times their size, where even rounding errors are
// normal. There, LEAST stands for the least normal number, and HALF_STEP for half a subnormal's ulp.
#define ZOOM (4 * PRECISION)
#define LEAST POWER_OF_TWO(MIN_EXPONENT + ZOOM)
#define HALF_STEP POWER_OF_TWO(MIN_EXPONENT + ZOOM - PRECISION)

static bool HasNoExponent(real x) { return (as_ureal(x) & INFINITY_BITS) == 0; }

static real ZoomIn(real x) {
  const real subnormal = as_real(as_ureal(x) | as_ureal(LEAST)) - Copysign(LEAST, x);
  return HasNoExponent(x) ? Copysign(subnormal, x) : x * POWER_OF_TWO(ZOOM);
}

// Adding LEAST rounds to a subnormal's last place.
static real ZoomOut(real x) {
  const real subnormal = Copysign(as_real(as_ureal(fabs(x) + LEAST) - as_ureal(LEAST)), x);
  return fabs(x) < LEAST ? subnormal : x * POWER_OF_TWO(-ZOOM);
}

// x has been rounded once already. If that made a tie, what it left out says which way to go.
static real ZoomOutInexact(real x, real left_out) {
  const real lost = x - Copysign((fabs(x) + LEAST) - LEAST, x);
  const bool past_tie = (lost == Copysign(HALF_STEP, left_out)) & (left_out != 0);
  return ZoomOut(past_tie ? x + lost : x);
}

real Root(real x) { return IsSubnormal(x) ? sqrt(ZoomIn(x)) * POWER_OF_TWO(-ZOOM / 2) : sqrt(x); }

real InverseRoot(real x) {
  return IsSubnormal(x) ? rsqrt(ZoomIn(x)) * POWER_OF_TWO(ZOOM / 2) : rsqrt(x);
}

real Sum(real a, real b) {
  if (IS_TINY(a) & IS_TINY(b)) return ZoomOut(ZoomIn(a) + ZoomIn(b));
  return a + b;
}

real Difference(real a, real b) { return Sum(a, -b); }

// A flushed operand gives 0, or with infinity NaN.
real Product(real a, real b) {
  const real plain = a * b;
  if (fabs(plain) > POWER_OF_TWO(MIN_EXPONENT)) return plain;
  const bool swaps = MagnitudeBits(a) > MagnitudeBits(b);
  const pair product = ExactProduct(ZoomIn(swaps ? b : a), swaps ? a : b);
  return ZoomOutInexact(product.hi, product.lo);
}

static real4 Scaled(real4 v, real factor) {
  return (real4)(Product(v.x, factor), Product(v.y, factor), Product(v.z, factor),
                 Product(v.w, factor));
}

real Quotient(real a, real b) {
  const real plain = a / b;
  const bool is_normal = fabs(plain) > POWER_OF_TWO(MIN_EXPONENT);
  if ((is_normal & !IsSubnormal(b)) | isinf(b)) return plain;
  const real dividend = ZoomIn(a);
  if (IsSubnormal(b)) return dividend / ZoomIn(b);
  const real quotient = dividend / b;
  // Halving keeps the largest divisors from overflowing when they are split.
  const real rest = Residual(Widen(0.5f * dividend), quotient, 0.5f * b);
  return ZoomOutInexact(quotient, IsNegative(b) ? -rest : rest);
}

real ProductPlus(real a, real b, real c) { return Sum(Product(a, b), c); }

#endif
