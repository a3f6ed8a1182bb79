// Conversions between a stored double and a float, and casts that see a double's bits.
//@ options --msl-demote-doubles

// Each row of x is worked out from IEEE 754. The rows are:
//   two ties, which go to the even float, and a value just above and one just below a tie
//   a carry into the exponent, the largest float, the last double that rounds to it, and the next
//   zeros, infinities, and values far too large and too small
//   the smallest normal float, a float that would be subnormal, and two NaNs
//@ run narrow global=18
//@ arg x = 0x1.000001p0, 0x1.000003p0, 0x1.0000010000001p0, -0x1.000002fffffffp0,
//@     0x1.ffffffp0, 0x1.fffffep127, 0x1.fffffefffffffp127, 0x1.ffffffp127,
//@     0, 0x8000000000000000, inf, -inf, -1e300, -1e-300,
//@     0x1p-126, 0x1p-130, 0x7ff0000000000001, 0xfff8000020000000
//@ arg y = zeros:18
//@ expect y = 0x3f800000, 0x3f800002, 0x3f800001, 0xbf800001,
//@     0x40000000, 0x7f7fffff, 0x7f7fffff, 0x7f800000,
//@     0x00000000, 0x80000000, 0x7f800000, 0xff800000, 0xff800000, 0x80000000,
//@     0x00800000, 0x00000000, 0x7fc00000, 0xffc00001
kernel void narrow(global const double* x, global float* y) {
  y[get_global_id(0)] = x[get_global_id(0)];
}

//@ run widen global=8
//@ arg x = 0x3dcccccd, 0xff7fffff, 0x00800000, 0x80000001, 0x80000000, inf, -inf, 0x7fc00001
//@ arg y = zeros:8
//@ expect y = 0x3fb99999a0000000, 0xc7efffffe0000000, 0x3810000000000000, 0x8000000000000000,
//@     0x8000000000000000, 0x7ff0000000000000, 0xfff0000000000000, 0x7ff8000020000000
kernel void widen(global const float* x, global double* y) {
  y[get_global_id(0)] = x[get_global_id(0)];
}

//@ run integers
//@ arg x = -2.75, 2.5, 1e15, nan
//@ arg n = 16777217, -7
//@ arg whole = zeros:9
//@ arg y = zeros:4
//@ arg halves = zeros:2
//@ expect whole = -2, 2, -3, 999999986991104, 2147483647, 0, 1, -2, 3
//@ expect y = 16777216, 16777218, -3.5, 0x1p64
//@ expect halves = 0xc180, 0x4100
kernel void integers(global const double* x, global const long* n, global long* whole,
                     global double* y, global ushort* halves) {
  whole[0] = (int)x[0];
  whole[1] = convert_int_rte(x[1]);
  whole[2] = convert_long_rtn(x[0]);
  whole[3] = x[2];
  whole[4] = convert_int_sat(x[2]);
  whole[5] = convert_int_sat(x[3]);
  whole[6] = (bool)x[3];
  vstore2(convert_long2_rtp(vload2(0, x)), 0, whole + 7);
  y[0] = n[0];
  y[1] = convert_double_rtp(n[0]);
  y[2] = n[1] / 2.0;
  y[3] = (ulong)n[1];
  vstore_half2(vload2(0, x), 0, (global half*)halves);
}

//@ run casts
//@ arg x = 1.5, 0.1
//@ arg pattern = 0x4008000000000000, 0x7fffffffffffffff
//@ arg bits = zeros:7
//@ arg y = zeros:6
//@ expect bits = 0x4008000000000000, 0x3fb999999999999a, 0x3ff80000, 0x4012000000000000,
//@     0xbff8000000000000, 0x4008000000000000, 0x3fc99999a0000000
//@ expect y = 4, 6, 0x7fffffffffffffff, 0.75, 0.1, 1.6
kernel void casts(global const double* x, global const ulong* pattern, global ulong* bits,
                  global double* y) {
  bits[0] = as_ulong(x[0] * 2);
  bits[1] = as_ulong(x[1]);
  bits[2] = as_uint2(x[0]).y;
  union {
    double number;
    ulong bits;
  } both = {.number = x[0] * 3};
  bits[3] = both.bits;
  double negated = -x[0];
  bits[4] = *(ulong*)&negated;
  vstore2(as_ulong2(vload2(0, x) * 2), 0, bits + 5);
  y[0] = as_double(pattern[0]) + 1;
  both.bits = pattern[0];
  y[1] = both.number * 2;
  y[2] = as_double(pattern[1]);
  y[3] = as_double((uint2)(0, (uint)(pattern[0] >> 32))) / 4;
  y[4] = bitselect(x[0], x[1], as_double(pattern[1]));
  y[5] = bitselect(1.0, x[1], as_double(0x000fffffffffffffL));  // The fraction of 0.1.
}
