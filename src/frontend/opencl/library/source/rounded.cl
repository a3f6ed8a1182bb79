// Division and square roots, correctly rounded. Vulkan promises its own only to a few of a float's
// last places. So these refine a float's estimate until it is off by less than a last place, and
// then an exact remainder in integers tells which neighbor is nearest.

// A number from 1 to 2 inclusive, counted in last places of 1.
static ureal Units(real x) { return as_ureal(x) - as_ureal((real)1) + HIDDEN_BIT; }

// The magnitude of a / b, where one of them is zero, infinite or NaN.
static real SpecialQuotient(real a, real b) {
  const ureal top = MagnitudeBits(a);
  const ureal bottom = MagnitudeBits(b);
  if ((top > INFINITY_BITS) | (bottom > INFINITY_BITS) | (top == bottom)) return REAL_NAN;
  return top > bottom ? REAL_INFINITY : 0;
}

// The magnitude of a / b, where both are finite and not zero.
static real OrdinaryQuotient(real a, real b) {
  // Doubling the smaller dividend puts the quotient between 1 and 2.
  const real divisor = Mantissa(b);
  const int doubled = Mantissa(a) < divisor;
  const real dividend = doubled ? 2 * Mantissa(a) : Mantissa(a);

  real reciprocal = native_recip((float)divisor);
  reciprocal += reciprocal * (1 - divisor * reciprocal);
  real estimate = dividend * reciprocal;
  estimate += reciprocal * Residual(Widen(dividend), estimate, divisor);

  // The two terms overflow, but their difference is small. It is never exactly half a unit.
  const sreal unit = Units(divisor);
  const sreal rest = (Significand(a) << doubled << FRACTION_BITS) - Units(estimate) * unit;
  const sreal step = (sreal)(2 * rest > unit) - (2 * rest < -unit);
  // A subnormal result is rounded again, and must know which side of a tie it is on.
  const sreal side = clamp(rest - step * unit, (sreal)-1, (sreal)1);
  return Assemble(((Units(estimate) + step) << SPARE_BITS) + side,
                  Exponent(a) - Exponent(b) - doubled);
}

real RoundedQuotient(real a, real b) {
  const bool is_ordinary = IsFiniteNonzero(a) & IsFiniteNonzero(b);
  const real magnitude = is_ordinary ? OrdinaryQuotient(a, b) : SpecialQuotient(a, b);
  return as_real(as_ureal(magnitude) | ((as_ureal(a) ^ as_ureal(b)) & SIGN_BIT));
}

real RoundedRoot(real x) {
  if (IsZero(x) | (as_ureal(x) == INFINITY_BITS)) return x;
  if (as_ureal(x) > INFINITY_BITS) return REAL_NAN;
  const int doubled = Exponent(x) & 1;
  const real square = doubled ? 2 * Mantissa(x) : Mantissa(x);

  real inverse = native_rsqrt((float)square);
  inverse += inverse * (0.5f - 0.5f * square * inverse * inverse);
  real estimate = square * inverse;
  estimate += 0.5f * inverse * Residual(Widen(square), estimate, estimate);

  // The squares of the midpoints on either side are root^2 + root + 1/4 and root^2 - root + 1/4.
  const sreal root = Units(estimate);
  const sreal rest = (Significand(x) << doubled << FRACTION_BITS) - (ureal)root * root;
  const sreal step = (sreal)(rest > root) - (rest <= -root);
  return as_real(as_ureal(estimate) + step) * POWER_OF_TWO(Exponent(x) >> 1);
}

// Two roundings leave it within the 2 ulp that OpenCL allows.
real AccurateInverseRoot(real x) { return RoundedQuotient(1, RoundedRoot(x)); }
