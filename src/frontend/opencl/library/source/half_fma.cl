// The product of two halves is exact in float. Rounding the sum to odd keeps enough of what was
// lost for the second rounding to be right.
half Fma(half a, half b, half c) {
  const float product = (float)a * (float)b;
  const float addend = c;
  const float sum = product + addend;
  const float addend_kept = sum - product;
  const float lost = (product - (sum - addend_kept)) + (addend - addend_kept);
  if (!isfinite(sum) || lost == 0) return sum;
  const uint truncated = as_uint(sum) - ((lost < 0) != (sum < 0));
  return as_float(truncated | 1);
}
