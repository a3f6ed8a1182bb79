// Subnormal doubles, on any device. The expected values are IEEE 754's. Among the products and
// quotients are some that would be ties if they were first rounded to 53 bits.
//@ requires fp64
//@ options -cl-emulate-denorms

//@ run operators global=14
//@ arg x = 0x0.0000000000001p-1022, 0x1p-1022, 0x1.8p-1022, -0x0.0000000000003p-1022,
//@   0x0.0000000000005p-1022, 0x0.0000000000001p-1022, 0x0.0000000000001p-1022,
//@   0x1p+0, -0x0.0000000000001p-1022, 0x1.0000000000001p-1022,
//@   0x1.0000000000003p-1022, 0x0.0000000000003p-1022, 0x0.0000000000005p-1022,
//@   0x1p+1
//@ arg y = 0x0.0000000000001p-1022, -0x0.0000000000001p-1022, -0x1p-1022, 0x1p-1, 0x1p+1,
//@   inf, 0x1p+1000, 0x1.fffffffffffffp+1023, 0.0, 0x1.0000000000001p-1,
//@   0x1.fffffffffffffp-2, 0x1.0000000000001p+1, 0x1.fffffffffffffp+0, 0x1.8p+1
//@ arg results = zeros:14
//@ arg order = zeros:14
//@ expect results = 0x0.0000000000002p-1022, 0.0, 0.0, 0x1p+0,
//@   0x0.fffffffffffffp-1022, 0x1.0000000000001p-1022, -0.0, -0x1p+52,
//@   0x0.8p-1022, 0x1.4p-1021, -0.0, -0x1.8p+0,
//@   0x1p-1, -0x1p-1, -0x0.0000000000002p-1022, -0x0.0000000000006p-1022,
//@   0x1p+1, -0x1p+1, 0x0.000000000000ap-1022, 0x0.0000000000002p-1022,
//@   inf, -inf, inf, 0.0,
//@   0x1p+1000, -0x1p+1000, 0x1p-74, 0.0,
//@   0x1.fffffffffffffp+1023, -0x1.fffffffffffffp+1023, 0x1.fffffffffffffp+1023, 0x0.4p-1022,
//@   -0x0.0000000000001p-1022, -0x0.0000000000001p-1022, -0.0, -inf,
//@   0x1.0000000000001p-1, -0x1.0000000000001p-1, 0x0.8000000000001p-1022, 0x1p-1021,
//@   0x1.fffffffffffffp-2, -0x1.fffffffffffffp-2, 0x0.8000000000001p-1022, 0x1.0000000000004p-1021,
//@   0x1.0000000000001p+1, -0x1.0000000000001p+1, 0x0.0000000000006p-1022, 0x0.0000000000001p-1022,
//@   0x1.fffffffffffffp+0, -0x1.fffffffffffffp+0, 0x0.000000000000ap-1022, 0x0.0000000000003p-1022,
//@   0x1.4p+2, -0x1p+0, 0x1.8p+2, 0x1.5555555555555p-1
//@ expect order = 6, 12, 12, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9
kernel void operators(global double* x, global double* y, global double4* results,
                      global int* order) {
  const size_t i = get_global_id(0);
  const double a = x[i], b = y[i];
  results[i] = (double4)(a + b, a - b, a * b, a / b);
  order[i] = (a < b) + 2 * (a == b) + 4 * (a >= b) + 8 * (a != b);
}

//@ run builtins
//@ arg x = 0x1p-1074, -0x3p-1074, 0x4p-1074, -1073, 0*10
//@ arg f = 0x00000001, 0x80000005, 0, 0
//@ expect x = _*4, 0x1p-537, -1, 1, 0x4p-1074, 0x5p-1074, 0x2p-1074, -0x3p-1074, 0x5p-1074,
//@   0x9p-1074, 0xbp-1074
//@ expect f = 0x00000001, 0x80000005, nan, 1
kernel void builtins(global double* x, global float* f) {
  x[4] = sqrt(x[0]);
  x[5] = floor(x[1]);
  x[6] = ceil(x[0]);
  x[7] = fmax(x[0], x[2]);
  x[8] = hypot(x[1], x[2]);
  x[9] = exp2(x[3]);
  x[10] = sin(x[1]);
  x[11] = x[0] * 1.25 + x[2];
  x[12] = dot(vload2(0, x), (double2)(3, -2));
  x[13] = cross(vload3(0, x), (double3)(3, 2, 0)).z;
  const float2 pair = vload2(0, f);
  vstore3((float3)(fmax(pair.y, pair.x), fmin(pair.x, pair.y), powr(pair.y, 0.5f)), 0, f);
  f[3] = atan2(pair.x, pair.y) > 0;
}

//@ run steps
//@ arg x = 0x1p-1074, 0x5p-1074, 0x2p-1074
//@ expect x = 0.15625, _, _
kernel void steps(global double* x) { x[0] = smoothstep(x[0], x[1], x[2]); }
