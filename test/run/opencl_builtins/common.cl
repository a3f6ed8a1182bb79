// Vector forms, scalar arguments that serve every lane, and results through pointers. tools/ulp
// measures accuracy.

//@ run broadcast
//@ arg x = -2.5, 0.25, 0.5, 3
//@ arg out = zeros:10
//@ expect out = 0, 0.25, 0.5, 1,  0, 0, 1, 1,  0, 0.15625, 0.5, 1,  -1, 1, 1, 1,
//@   -1.25, 0.125, 0.25, 1.5,  -20, 2, 4, 24,  -3, 0, 1, 3,  -2.5, 0.25, 0.5, 3,
//@   -2.5, -1, -1, 3,  -0.5, -0.25, -0.5, -1
kernel void broadcast(global const float4* x, global float4* out) {
  const float4 v = *x;
  out[0] = clamp(v, 0.0f, 1.0f);
  out[1] = step(0.5f, v);
  out[2] = smoothstep(0.0f, 1.0f, v);
  out[3] = sign(v);
  out[4] = mix(v, (float4)0, 0.5f);
  out[5] = ldexp(v, 3);
  out[6] = round(v);
  out[7] = fmin(v, NAN);
  out[8] = maxmag(v, (float4)-1);
  out[9] = copysign(fmod(v, (float4)2), (float4)-1);
}

//@ run two_results
//@ arg x = -2.75, 12
//@ arg reals = zeros:7
//@ arg integers = zeros:4
//@ expect reals = 0.25, 0,  -3, 12,  -0.75, 0,  -2, 12,  -0.6875, 0.75,  2.25, 2,  -0.38166099, -0.53657292 within ulp=4
//@ expect integers = 2, 4,  -1, 2,  -1, 1,  1, 3
kernel void two_results(global const float2* x, global float2* reals, global int2* integers) {
  local float2 in_local;
  float2 in_private;
  reals[0] = fract(*x, &reals[1]);
  reals[2] = modf(*x, &in_local);
  reals[3] = in_local;
  reals[4] = frexp(*x, &integers[0]);
  reals[5] = remquo(*x, (float2)5, &integers[1]);
  reals[6] = sincos(*x, &in_private);
  lgamma_r(*x, &integers[2]);
  integers[3] = ilogb(*x);
}

//@ run encodings
//@ arg x = 1, 0, -1e-20
//@ arg out = zeros:6
//@ expect out = 0x3f800001, 0x3f7fffff, 0x80000001, 0x3f7fffff, 0x7fc00005, 0x12345678
kernel void encodings(global const float* x, global uint* out) {
  float whole;
  out[0] = as_uint(nextafter(x[0], INFINITY));
  out[1] = as_uint(nextafter(x[0], x[1]));
  out[2] = as_uint(nextafter(x[1], x[2]));
  out[3] = as_uint(fract(x[2], &whole));
  out[4] = as_uint(nan(5U));
  out[5] = upsample((ushort)mad24((int)x[0], 0x1200, 0x34), (ushort)0x5678);
}

// Huge angles and an exact fma need no 64-bit integers.
//@ run everyday
//@ options --features -int64,-fp64 --pointers descriptors
//@ arg x = 0x1p100, 0x1.000002p0, -0x1.000004p0
//@ expect x = -0.87218361, 0x1p-46, _ within ulp=4
kernel void everyday(global float* x) {
  x[0] = sin(x[0]);
  x[1] = fma(x[1], x[1], x[2]);
}

//@ run relaxed
//@ options -cl-fast-relaxed-math
//@ arg x = 0.5, 2, 100, -2
//@ expect x = 0.47942554, 100, 2, -8 within rel=1e-3
kernel void relaxed(global float* x) {
  x[0] = sin(x[0]);
  x[1] = exp10(x[1]);
  x[2] = log10(x[2]);
  x[3] = pow(x[3], 3.0f);
}
