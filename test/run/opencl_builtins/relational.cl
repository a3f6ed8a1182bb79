// Scalar truth is 1. Vector truth is all ones, and only a lane's top bit selects.

//@ run classify
//@ arg x = 1, -0.0, inf, nan
//@ arg out = zeros:10
//@ expect out = -1, -1, 0, 0,  0, 0, -1, 0,  0, 0, 0, -1,  -1, 0, 0, 0,  0, -1, 0, 0,
//@   0, -1, 0, 0,  0, -1, -1, -1,  0, -1, -1, 0,  0, 0, 0, -1,  1, 1, 0, 1
kernel void classify(global const float4* x, global int4* out) {
  const float4 v = *x;
  out[0] = isfinite(v);
  out[1] = isinf(v);
  out[2] = isnan(v);
  out[3] = isnormal(v);
  out[4] = signbit(v);
  out[5] = isless(v, (float4)1);
  out[6] = isnotequal(v, (float4)1);
  out[7] = islessgreater(v, (float4)1);
  out[8] = isunordered((float4)1, v);
  out[9] = (int4)(isnan(v.w), signbit(v.y), isordered(v.x, v.w), isgreaterequal(v.z, v.x));
}

//@ run choose
//@ arg mask = 1, -1, 0, 0x80000000
//@ arg out = zeros:3
//@ expect out = 1, 6, 3, 8,  5, 1, 1, 0,  0, 1, 0, 1
kernel void choose(global const int4* mask, global float4* out) {
  const int4 m = *mask;
  out[0] = select((float4)(1, 2, 3, 4), (float4)(5, 6, 7, 8), m);
  out[1] = (float4)(select(1.0f, 5.0f, m.x), select(1.0f, 5.0f, m.z), (float)any(m), (float)all(m));
  out[2] = convert_float4((int4)(any(m.x), all(m.yw), any(m.xz), any((int16)(m.xxxx, m.zzzz, m.xzxz, m))));
}

// Only an index's low bits count.
//@ run permute
//@ arg mask = 3, 4, 9, 14
//@ arg out = zeros:4
//@ expect out = 13, 10, 11, 12,  13, 20, 11, 22,  22, 10, 23, 11,  13, 20, 31, 42
kernel void permute(global const uint4* mask, global int4* out) {
  const int4 a = (int4)(10, 11, 12, 13);
  out[0] = shuffle(a, *mask);
  out[1] = shuffle2(a, a + 10, *mask);
  out[2] = shuffle2(a, a + 10, (uint4)(6, 0, 15, 9));
  out[3] = shuffle((int16)(a, a + 10, a + 20, a + 30), *mask);
}
