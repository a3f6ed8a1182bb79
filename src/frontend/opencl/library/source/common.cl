// The common functions, and the maths functions that only compare.

real Degrees(real x) { return Product(x, DEGREES_PER_RADIAN); }

real Radians(real x) { return Product(x, RADIANS_PER_DEGREE); }

real Mix(real x, real y, real a) { return mad(y - x, a, x); }

real Step(real edge, real x) { return Less(x, edge) ? 0 : 1; }

real Smoothstep(real edge0, real edge1, real x) {
  const real t = clamp(Quotient(Difference(x, edge0), Difference(edge1, edge0)), (real)0, (real)1);
  return t * t * mad((real)-2, t, (real)3);
}

real Sign(real x) {
  if (isnan(x)) return 0;
  return IsZero(x) ? x : Copysign(1, x);
}

real Fdim(real x, real y) { return LessOrEqual(x, y) ? 0 : Difference(x, y); }

real Maxmag(real x, real y) {
  if (Less(fabs(y), fabs(x))) return x;
  return Less(fabs(x), fabs(y)) ? y : Maximum(x, y);
}

real Minmag(real x, real y) {
  if (Less(fabs(x), fabs(y))) return x;
  return Less(fabs(y), fabs(x)) ? y : Minimum(x, y);
}
