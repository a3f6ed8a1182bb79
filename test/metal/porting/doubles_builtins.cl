// Builtins on demoted doubles compute as they do on floats. The expected values are Python's.
//@ options --msl-demote-doubles -cl-std=CL2.0

//@ run maths
//@ arg x = 0.5, 2.5, -2.75
//@ arg y = zeros:8
//@ expect y = 0.479425539, 1.64872127, 0.916290732, 1.58113883, 0.479500122, 2.54950976,
//@     0.479425539, 0.877582562 within rel=2e-6
//@ run maths
//@ options --msl-precise-functions
//@ arg x = 0.5, 2.5, -2.75
//@ arg y = zeros:8
//@ expect y = 0.479425539, 1.64872127, 0.916290732, 1.58113883, 0.479500122, 2.54950976,
//@     0.479425539, 0.877582562 within rel=2e-6
kernel void maths(global const double* x, global double* y) {
  y[0] = sin(x[0]);
  y[1] = exp((double8)(x[0])).s5;
  y[2] = log(x[1]);
  y[3] = pow(x[1], x[0]);
  y[4] = erfc(x[0]);
  y[5] = length(vload2(0, x));
  y[6] = sincos(x[0], y + 7);
}

//@ run two_results
//@ arg x = 11, -2.75, 4
//@ arg y = zeros:10
//@ arg n = zeros:2
//@ expect y = 0.25, -3, 0, -0.75, 11, -2, 0.6875, -1, 0.25, -3
//@ expect n = 4, 3
kernel void two_results(global const double* x, global double* y, global int* n) {
  y[0] = fract(x[1], y + 1);
  double2 whole;
  vstore2(modf(vload2(0, x), &whole), 1, y);
  vstore2(whole, 2, y);
  y[6] = frexp(x[0], n);
  y[7] = remquo(x[0], x[2], n + 1);
  double below;
  y[8] = fract(x[1], &below);
  y[9] = below;
}

//@ run exact
//@ arg x = 1, -2.5, nan, inf
//@ arg y = zeros:14
//@ arg n = zeros:15
//@ expect y = -2, -3, -2, -2.5, -1, 0x1.000002p0, 8, nan, 7.25, inf, -2.5, 1, 1, 6
//@ expect n = 0, 0, -1, 0,  0, 0, 0, -1,  0, -1, 0, 0,  1, 0, 1
kernel void exact(global const double* x, global double* y, global long* n) {
  const double4 v = vload4(0, x);
  y[0] = rint(v.y);
  y[1] = round(v.y);
  y[2] = trunc(v.y);
  y[3] = fmin(v.z, v.y);
  y[4] = copysign(v.x, v.y);
  y[5] = nextafter(v.x, v.w);
  y[6] = ldexp(v.x, 3);
  y[7] = nan((ulong)n[0]) + 1;
  y[8] = dot(v.xy, v.xy);
  vstore2(shuffle(v, (ulong2)(3, 1)), 0, y + 9);
  y[11] = select(v.xy, v.yx, (long2)(0, LONG_MIN)).y;
  y[12] = (v.xy < 0 ? v.yx : v.xy).y;
  y[13] = fma(v.y, -2.0, v.x);
  vstore4(isnan(v), 0, n);
  vstore4(isinf(v), 1, n);
  vstore4(v < 0, 2, n);
  n[12] = signbit(v.y);
  n[13] = v.z == v.z;
  n[14] = ilogb(v.y);
}

//@ run together global=4 local=4
//@ arg x = 0.5, 1.5, 2.5, 3.5
//@ arg y = zeros:4
//@ expect y = 10.5, 12, 14.5, 18
kernel void together(global const double* x, global double* y) {
  const double own = x[get_local_id(0)];
  y[get_local_id(0)] = work_group_reduce_add(own) + work_group_scan_inclusive_add(own) +
                       sub_group_reduce_min(own) + work_group_broadcast(own, 1);
}

//@ run prints
//@ arg d = 0.1
//@ prints 0.10000000000000001 0.20000000298023224 0.25 1e+300 0.100,-0.200
kernel void prints(double d) {
  printf("%.17g %.17g %g %g %.3v2lf\n", d, 2 * d, (float)d * 2.5f, 1e300, (double2)(d, -2 * d));
}
