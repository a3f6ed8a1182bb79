// Vector operators, swizzles and literals.

//@ run operators
//@ arg in = 1, -2, 3, 0
//@ arg out = zeros:10
//@ expect out = -1, 0, -1, 0,  0, 0, 0, -1,  -1, 0, -1, 0,  7, -2, 7, 7,  2, -4, 6, 0,
//@              1, -1, 3, 0,  100, 56, 44, 0,  2, -1, 4, 1,  -1*4,  0, -1, 0, 0
kernel void operators(global const int4* in, global int4* out) {
  int4 v = *in;
  *out++ = v > 0;
  *out++ = !v;
  *out++ = v && v + 2;
  *out++ = v ? v : 7;  // Only the top bit chooses.
  *out++ = v << 33;
  const char4 bytes = (char4)((char)v.x, (char)v.y, (char)v.z, (char)v.w);
  const char4 shifted = bytes >> (char4)(8, 9, 16, 0);  // Modulo 8: lanes are not promoted.
  *out++ = (int4)(shifted.x, shifted.y, shifted.z, shifted.w);
  const char4 wrapped = bytes * (char)100;
  *out++ = (int4)(wrapped.x, wrapped.y, wrapped.z, wrapped.w);
  *out++ = ++v;
  *out++ = (int4)true;
  *out++ = (float4)(v.x, v.y, v.z, v.w) < 0.0f;
}

//@ run swizzles
//@ arg in = 0..15
//@ arg out = zeros:8
//@ expect out = 15, 10, 0, 0,  9, 11, 13, 15,  3, 1, 2, 0,  3, 11, 2, 10,  5, 7, 6, 0,
//@              1, 2, 4, 9,  0, 8, 0, 9,  14, 0, 15, 1
kernel void swizzles(global const int16* in, global int4* out) {
  int16 wide = *in;
  *out++ = wide.sfA00;
  *out++ = wide.hi.odd;
  int4 v = wide.lo.lo;
  v.wx = v.xw;
  *out++ = v;
  v.odd += 10;
  *out++ = v;
  int3 three = wide.s567;
  three.zy = three.yz;
  (*out++).xyz = three;
  *out++ = (int4)(wide.s12, 4, (int2)(9).x);
  out++->yw = wide.s89;
  wide.even.lo.xy = wide.sef;
  wide.s13 = (int2)(0, 1);
  *out = wide.s0123;
}

//@ run reinterprets
//@ arg in = 0x04030201, 0x3f800000
//@ arg out = zeros:5
//@ expect out = 3, 0x01020304, 0x0403, 1, 16
kernel void reinterprets(global const uint* in, global uint* out) {
  const uchar4 bytes = as_uchar4(in[0]);
  out[0] = as_uchar3(in[0]).z;
  out[1] = as_uint(bytes.wzyx);
  out[2] = as_ushort4((uint2)(in[1], in[0])).w;
  out[3] = as_float(in[1]);
  out[4] = sizeof(float3);
}

//@ run logic_in_initializers
//@ arg out = zeros:2
//@ expect out = -1, 0
kernel void logic_in_initializers(global int* out) {
  const int2 both = (int2)(1, 2) && (int2)(3, 0);
  const int2 copy = both;
  const int lanes[] = {copy.x, both.y};
  out[0] = lanes[0];
  out[1] = lanes[1];
}
