// Numbers of about twice the precision: the sum of `hi` and a much smaller `lo`. None of this needs
// a fused multiply-add. Operands are finite, and well short of overflow.

typedef real2 pair;

static pair Pair(real hi, real lo) { return (pair)(lo, hi); }

static pair Widen(real x) { return Pair(x, 0); }

static pair ExactSum(real a, real b) {
  const real sum = a + b;
  const real b_kept = sum - a;
  return Pair(sum, (a - (sum - b_kept)) + (b - b_kept));
}

// ExactSum, where b is known to be the smaller.
static pair Renormalize(real a, real b) {
  const real sum = a + b;
  return Pair(sum, b - (sum - a));
}

// Rounds to half the precision, so that products of the halves are exact.
static real UpperHalf(real x) {
  const ureal unit = BIT((PRECISION + 1) / 2);
  return as_real((as_ureal(x) + (unit >> 1)) & -unit);
}

static pair ExactProduct(real a, real b) {
  const real product = a * b;
  const real a_hi = UpperHalf(a);
  const real b_hi = UpperHalf(b);
  const real a_lo = a - a_hi;
  const real b_lo = b - b_hi;
  const real lost = ((a_hi * b_hi - product) + a_hi * b_lo + a_lo * b_hi) + a_lo * b_lo;
  // Near underflow, some of those terms may have been flushed and others not.
  return Pair(product, fabs(product) < POWER_OF_TWO(MIN_EXPONENT + 2 * PRECISION) ? 0 : lost);
}

static pair Add(pair a, pair b) {
  const pair sum = ExactSum(a.hi, b.hi);
  return Renormalize(sum.hi, sum.lo + (a.lo + b.lo));
}

static pair Multiply(pair a, pair b) {
  const pair product = ExactProduct(a.hi, b.hi);
  return Renormalize(product.hi, product.lo + (a.hi * b.lo + a.lo * b.hi));
}

// a - b * c, where the two are close.
static real Residual(pair a, real b, real c) {
  const pair product = ExactProduct(b, c);
  return ((a.hi - product.hi) - product.lo) + a.lo;
}

static pair Divide(pair a, pair b) {
  const real quotient = a.hi / b.hi;
  return Renormalize(quotient, (Residual(a, quotient, b.hi) - quotient * b.lo) / b.hi);
}

static pair SquareRoot(pair a) {
  const real root = sqrt(a.hi);
  return Renormalize(root, root == 0 ? 0 : Residual(a, root, root) / (2 * root));
}
