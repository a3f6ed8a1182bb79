// Each rounding and saturation, on every driver. The expected values are the untranslated kernels'
// on PoCL.

#define EACH_ROUNDING(type, convert, x) \
  (type)(convert##_rte(x), convert##_rtz(x), convert##_rtp(x), convert##_rtn(x))

//@ run from_float global=8
//@ arg in = 2.5, -3.5, 127.5, -0.25, 2147483648, -1e30, nan, 4294967040
//@ arg narrow = zeros:24
//@ arg wide = zeros:8
//@ expect narrow = 2, 2, 3, 2, -4, -3, -3, -4, 127, 127, 127, 127, 0, 0, 0, -1, 127, 127, 127, 127,
//@     -128, -128, -128, -128, 0, 0, 0, 0, 127, 127, 127, 127, 2, 2, 3, 2, -4, -3, -3, -4, 128,
//@     127, 128, 127, 0, 0, 0, -1, 2147483647, 2147483647, 2147483647, 2147483647, -2147483648,
//@     -2147483648, -2147483648, -2147483648, 0, 0, 0, 0, 2147483647, 2147483647, 2147483647,
//@     2147483647, 2, 2, 3, 2, 0, 0, 0, 0, 128, 127, 128, 127, 0, 0, 0, 0, -2147483648,
//@     -2147483648, -2147483648, -2147483648, 0, 0, 0, 0, 0, 0, 0, 0, -256, -256, -256, -256
//@ expect wide = 2, 3, -4, 0, 127, 128, -1, 0, 2147483648, 2147483648, -9223372036854775808, 0, 0,
//@     0, 4294967040, 4294967040
kernel void from_float(global const float* in, global int4* narrow, global long2* wide) {
  const size_t id = get_global_id(0);
  const float x = in[id];
  narrow[id] = convert_int4(EACH_ROUNDING(char4, convert_char_sat, x));
  narrow[8 + id] = EACH_ROUNDING(int4, convert_int_sat, x);
  narrow[16 + id] = as_int4(EACH_ROUNDING(uint4, convert_uint_sat, x));
  wide[id] = (long2)(convert_long_sat_rtn(x), convert_ulong_sat_rtp(x));
}

//@ run from_integer global=4
//@ arg in = 16777217, -16777219, 0x7fffffffffffffff, 0x8000008000000001
//@ arg reals = zeros:12
//@ arg integers = zeros:4
//@ expect reals = 16777216, 16777216, 16777218, 16777216, -1.677722e+07, -16777218, -16777218,
//@     -1.677722e+07, -1, -1, -1, -1, 1, 1, 1, 1, 16777216, 16777216, 16777218, 16777216,
//@     -1.677722e+07, -16777218, -16777218, -1.677722e+07, 9.223372e+18, 9.2233715e+18,
//@     9.223372e+18, 9.2233715e+18, -9.2233715e+18, -9.223371e+18, -9.223371e+18, -9.2233715e+18,
//@     16777216, 16777216, 16777218, 16777216, 1.8446744e+19, 1.8446743e+19, 1.8446744e+19,
//@     1.8446743e+19, 9.223372e+18, 9.2233715e+18, 9.223372e+18, 9.2233715e+18, 9.223373e+18,
//@     9.223372e+18, 9.223373e+18, 9.223372e+18
//@ expect integers = 255, 32767, 16777217, 1, 0, 32767, 2147483647, 0, 255, 32767, 2147483647, 0,
//@     0, 32767, 1, 1
kernel void from_integer(global const long* in, global float4* reals, global int4* integers) {
  const size_t id = get_global_id(0);
  const long x = in[id];
  reals[id] = EACH_ROUNDING(float4, convert_float, (int)x);
  reals[4 + id] = EACH_ROUNDING(float4, convert_float, x);
  reals[8 + id] = EACH_ROUNDING(float4, convert_float, (ulong)x);
  integers[id] = (int4)(convert_uchar_sat(x), convert_short_sat((ulong)x), convert_int_sat((uint)x),
                        convert_uint_sat((char)x));
}

// Halves at odd multiples of two bytes: ties, subnormals and overflow.
//@ run half_storage global=6
//@ arg in = 1.00048828125, -1.00146484375, 0x1p-25, -0x1.8p-24, 65520, -1e10
//@ arg bits = zeros:31
//@ arg back = zeros:6
//@ expect bits = 0, 0x3c00, 0x3c00, 0x3c01, 0x3c00, 0xbc01, 0xbc02, 0xbc01, 0xbc01, 0xbc02, 0x3c01,
//@     0, 0, 1, 0, 0x8001, 0x8002, 0x8001, 0x8001, 0x8002, 1, 0x7c00, 0x7bff, 0x7c00, 0x7bff,
//@     0xfc00, 0xfc00, 0xfbff, 0xfbff, 0xfc00, 0x7bff
//@ expect back = 1.0009766, -1.0009766, 5.9604645e-08, -5.9604645e-08, inf, -65504
kernel void half_storage(global const float* in, global ushort* bits, global float* back) {
  const size_t id = get_global_id(0);
  global half* halves = (global half*)bits + 1 + 5 * id;
  vstore_half(in[id], 0, halves);
  vstore_half_rtz(in[id], 1, halves);
  vstore_half_rtp(in[id], 2, halves);
  vstore_half2_rtn((float2)(in[id], -in[id]), 0, halves + 3);
  ushort own[8];
  vstore_half8(vload_half4(0, halves).xyzwwzyx, 0, (half*)own);
  back[id] = vload_half(5, (half*)own);
}
