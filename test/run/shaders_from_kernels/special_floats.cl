// NaNs, infinities and signed zeros, in the forms that a compiler of shaders would like to simplify.

//@ run comparisons
//@ arg in = nan, inf, 1, 0
//@ arg out = zeros:16
//@ expect out = 1, 1, 1, 0, 1, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0, 1
kernel void comparisons(global const float* in, global int* out) {
  const float nan = in[0], inf = in[1], one = in[2], zero = in[3];
  out[0] = nan != nan;
  out[1] = !(nan < one);
  out[2] = !(nan >= one);
  out[3] = nan < one || nan >= one;
  out[4] = isnan(inf - inf);
  out[5] = isfinite(inf);
  out[6] = isinf(one / zero);
  out[7] = inf < INFINITY;
  out[8] = fabs(nan) >= 0;
  out[9] = isnan(sqrt(-one));
  out[10] = signbit(-zero);
  out[11] = nan * nan >= 0;
  out[12] = isunordered(inf * 0, one);
  out[13] = (bool)nan;
  out[14] = nan - one <= 0;
  out[15] = (as_uint(inf / inf) & 0x7fffffff) > 0x7f800000;
}

//@ run values
//@ arg in = nan, inf, 1, 0
//@ arg out = zeros:16
//@ expect out = 1, 1, 1, nan, nan, nan, nan, 0x80000000, 0x80000000, 0x00000000, -inf, nan, -1,
//@     0x80000000, nan, 0
kernel void values(global const float* in, global float* out) {
  const float nan = in[0], inf = in[1], one = in[2], zero = in[3];
  out[0] = fmin(nan, one);
  out[1] = fmax(one, nan);
  out[2] = nan < one ? nan : one;
  out[3] = one < nan ? one : nan;
  out[4] = inf + -inf;
  out[5] = zero / zero;
  out[6] = (inf + one) - inf;
  out[7] = -(one - one);
  out[8] = one > 0 ? -0.0f : 0.0f;
  out[9] = one < 0 ? -0.0f : 0.0f;
  out[10] = log(zero);
  out[11] = one > 0 ? NAN : one;
  out[12] = copysign(one, -zero);
  out[13] = sin(-zero);
  out[14] = exp(nan);
  out[15] = clamp(nan, 0.0f, 1.0f);
}

//@ run lanes
//@ arg x = nan, -inf, 0x80000000, 2
//@ arg tests = 0*8
//@ expect x = nan, nan, 0x80000000, 0
//@ expect tests = -1, 0, 0, -1, 0, -1, 0, 0
kernel void lanes(global float4* x, global int4* tests) {
  tests[0] = ~(*x <= 0);
  tests[1] = isinf(*x);
  *x = *x * 0;
}
