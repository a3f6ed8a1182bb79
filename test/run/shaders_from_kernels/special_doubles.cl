// This NaN differs from an infinity only in its lower word.
//@ requires fp64
//@ options --glsl-version 450

//@ run
//@ arg x = 0x7ff0000000000001, inf, 0
//@ arg tests = zeros:6
//@ expect tests = 1, 0, 0, 1, 1, 1
//@ expect x = inf, nan, inf
kernel void special(global double* x, global int* tests) {
  const double nan = x[0], inf = x[1], zero = x[2];
  tests[0] = isnan(nan);
  tests[1] = isnan(inf);
  tests[2] = isinf(nan);
  tests[3] = isinf(-inf);
  tests[4] = !(nan < zero);
  tests[5] = signbit(-zero);
  x[0] = fmax(nan + 1, inf);
  x[1] = inf * (double)0;
  x[2] = fabs(-inf);
}
