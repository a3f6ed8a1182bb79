// Cube roots, and lengths that neither overflow nor underflow on the way.

real Cbrt(real x) {
  if (!IsFiniteNonzero(x)) return x;
  // The offset makes the division round down.
  const int third = (Exponent(x) + 3 * MAX_EXPONENT) / 3 - MAX_EXPONENT;
  const real cube = Mantissa(x) * POWER_OF_TWO(Exponent(x) - 3 * third);
  // The hardware's estimate has some 19 good bits, and each of Newton's steps doubles them.
  real root = native_exp2(native_log2((float)cube) * (1.0f / 3));
  if (BITS == 64) root -= (root * root * root - cube) / (3 * root * root);
  root += Residual(Widen(cube), root * root, root) / (3 * root * root);
  return Copysign(root * POWER_OF_TWO(third), x);
}

// An exponent near x's, whose power of two and its reciprocal are both normal.
static int ScaleExponent(real x) {
  return clamp((int)(MagnitudeBits(x) >> FRACTION_BITS) - MAX_EXPONENT, MIN_EXPONENT, -MIN_EXPONENT);
}

real Hypot(real x, real y) {
  if (isinf(x) || isinf(y)) return REAL_INFINITY;
  const int exponent = ScaleExponent(fmax(fabs(x), fabs(y)));
  x = Product(x, POWER_OF_TWO(-exponent));
  y = Product(y, POWER_OF_TWO(-exponent));
  return Product(sqrt(mad(x, x, y * y)), POWER_OF_TWO(exponent));
}

// Shorter vectors come padded with zeros.

static real LargestLane(real4 v) {
  v = fabs(v);
  return Maximum(Maximum(v.x, v.z), Maximum(v.y, v.w));
}

// Whether a sum of squares has lost nothing to overflow or underflow.
static bool IsSafeSquare(real square) {
  return square >= POWER_OF_TWO(MIN_EXPONENT + PRECISION + 2) && square < REAL_INFINITY;
}

real Length(real4 v) {
  const real square = dot(v, v);
  if (IsSafeSquare(square)) return sqrt(square);
  const int exponent = ScaleExponent(LargestLane(v));
  v = Scaled(v, POWER_OF_TWO(-exponent));
  return Product(sqrt(dot(v, v)), POWER_OF_TWO(exponent));
}

real4 Normalize(real4 v) {
  if (!IsSafeSquare(dot(v, v))) {
    if (any(isnan(v))) return REAL_NAN;
    const real largest = LargestLane(v);
    if (Equal(largest, 0)) return v;
    // Infinite lanes share the whole length.
    if (isinf(largest)) {
      v = select(v * 0, clamp(v, (real)-1, (real)1), isinf(v));
    } else {
      v = Scaled(v, POWER_OF_TWO(-ScaleExponent(largest)));
    }
  }
  return Scaled(v, rsqrt(dot(v, v)));
}
