// Where the targets' own instructions are too inexact for OpenCL. The expected values are the
// host's, computed in double.

//@ run floats
//@ arg x = 1e30, 80.5, 1.0001, -1.5, 3e38, 1e-3, 0x1.001p0, nan
//@ arg near = zeros:15
//@ arg exact = zeros:9
//@ expect near = -0.791163439, -0.611604785, 9.13494198e+34, 1.70967929e+24, 0.000100011593,
//@     0.000144286229, 0.000999999714, 3.14092599, -17.0859375, 3.33333338e-09, 0.00112837884,
//@     2.3632718, 0.000999500381, 0.00100050021, 1.00000001e+10 within ulp=3
//@ expect exact = 11.5, 0.0381089449, 5.96046448e-08, 0, 0, -2, -1.5, 0.99999994, 0x80000000
kernel void floats(global const float* x, global float* near, global float* exact) {
  *near++ = sin(x[0]);
  *near++ = cos(x[0]);
  *near++ = exp(x[1]);
  *near++ = exp2(x[1]);
  *near++ = log(x[2]);
  *near++ = log2(x[2]);
  *near++ = atan(x[5]);
  *near++ = atan2(x[5], x[3]);
  *near++ = pow(x[3], 7.0f);
  *near++ = x[0] / x[4];
  *near++ = erf(x[5]);
  *near++ = tgamma(x[3]);
  *near++ = log1p(x[5]);
  *near++ = expm1(x[5]);
  *near++ = cbrt(x[0]);

  *exact++ = fmod(x[0], x[1]);
  *exact++ = remainder(x[0], x[2]);
  *exact++ = fma(x[6], x[6], -0x1.002p0f);
  const float square = x[6] * x[6];
  *exact++ = square - 0x1.002p0f;  // Not fused: the product is in another expression.
  *exact++ = (x[1] + x[0]) - x[0];  // Not reordered.
  *exact++ = round(x[3]);
  *exact++ = fmin(x[7], x[3]);
  float whole;
  *exact++ = fract(-1 / x[0], &whole);
  *exact++ = x[3] * (x[1] - x[1]);
}
