// Fast maths would find no rounding error here, and no NaN.
//@ run
//@ arg x = 16777216, 1, nan
//@ expect x = 16777216, -1, 1
kernel void k(global float* x) {
  float big = x[0], small = x[1];
  x[1] = ((big + small) - big) - small;
  x[2] = x[2] != x[2];
}
