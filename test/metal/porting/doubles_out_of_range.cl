// A constant that a float cannot hold becomes infinity or zero.
//@ options --msl-demote-doubles -w
//@ run
//@ arg x = 3
//@ arg y = zeros:4
//@ expect y = 3, inf, 0, 0x1.fffffffffffffp1023

kernel void extremes(double x, global double* y) {
  y[0] = fmin(x, DBL_MAX);
  y[1] = x * 1e39;
  y[2] = x * 1e-60;
  y[3] = DBL_MAX;  // Nothing computes with this one.
}
