// A program-scope constant keeps its name. A literal that happens to be equal stays a literal.
//@ golden msl opencl
//@ run
//@ arg n = 3, 10, 0, 0
//@ arg f = 1, 2, 3, 4,  0*4
//@ expect n = 3, 10, 7, 5
//@ expect f = 2.5, 6, 7.5, 10,  14, 14, 14, 14

constant int COUNT = 4;
constant uchar SHIFT = 1;
constant float SCALE = 2.5f;
constant float4 UP = (float4)(0, 1, 0, 0);
constant int PRIMES[] = {2, 3, 5, 7};

kernel void named(global int* restrict n, global float4* restrict f) {
  n[2] = PRIMES[n[0] % COUNT];
  n[3] = (n[1] >> SHIFT) & 7;
  f[0] = f[0] * SCALE + UP;
  const float count = COUNT;
  f[1] = max(f[0].w, 4.0f) + count;
}
