// A half is tested through a float, and its sign is changed in a word.
//@ requires fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

//@ run
//@ arg x = nan, inf, 0, 0
//@ arg tests = zeros:6
//@ expect tests = 1, 0, 0, 1, 1, 1
//@ expect x = inf, nan, inf, 0
kernel void special(global half* x, global int* tests) {
  const half nan = x[0], inf = x[1], zero = x[2];
  tests[0] = isnan(nan);
  tests[1] = isnan(inf);
  tests[2] = isinf(nan);
  tests[3] = isinf(-inf);
  tests[4] = !(nan < zero);
  tests[5] = signbit(-zero);
  x[0] = fmax(nan, inf);
  x[1] = inf * (half)0;
  x[2] = fabs(-inf);
}
