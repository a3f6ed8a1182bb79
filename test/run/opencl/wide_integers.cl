// 64-bit integers in vectors, structs and switches. The expected values are the untranslated
// kernels' on PoCL.

typedef struct {
  int small;
  long3 lanes;
  ulong total[2];
} Sums;

Sums accumulate(Sums sums, long3 more) {
  sums.lanes += more.zxy;
  sums.total[sums.small++ & 1] += more.x * more.y;
  return sums;
}

constant long2 kSteps[] = {(long2)(-1, 1L << 40), (long2)(7)};

//@ run vectors
//@ arg in = -3, 0x123456789abcdef0, 0x7fffffffffffffff, 0x80000000ffffffff
//@ arg step = 5, -6000000000
//@ arg out = zeros:14
//@ expect out = -12884901883, -1311768467769210216, -1311768467463790320, 4611686003395002372, -3,
//@     -218627757, -1537227865, -1844674406511962215, 9223372032559808512, 152709948,
//@     -1311768467463790321, -1073741824, -9223372032559808516, 0, 0, -9223372032559808516,
//@     -4294967293, 0, 0, -4294967293, 30, 71, 38, -5999999937, 4611686024869838846,
//@     3299917550963597568, -2652904658353081977, 5764607517128654847, -6, 2623536723577012224,
//@     9223372036854775807, -9223372036854775808, 9223372035012712056, -12436316433,
//@     9223372034707292159, -10737418244, -4294967168, -129, 7, 7, -9223372030854775809, 0,
//@     -36028791018963969, 5999999999, -9223372036854775808, -2, -2, -2, -8589934593,
//@     -7296712169578561537, -1698898192, -3, -30000000001, 1193056, -8388583, 53
kernel void vectors(global const long4* in, long2 step, global long4* out) {
  const long4 a = *in, b = a.wzyx;
  const ulong4 u = as_ulong4(a), v = as_ulong4(b);
  *out++ = as_long4(u * v - (u >> (ulong4)(1, 32, 63, 65)));
  *out++ = a / step.xyyx + a % 1000;
  *out++ = a < b ? a >> 33 : ~b;
  *out++ = mul_hi(a, b) ^ as_long4(mul_hi(u, v));
  *out++ = add_sat(a, b) ^ mad_sat(a, b, step.xxyy);
  *out++ = clamp(a, step.y, step.x) + clz(a) + popcount(b);
  *out++ = rotate(a, b) ^ hadd(a, b) ^ as_long4(abs_diff(a, b));
  *out++ = convert_long4_sat(convert_float4_rtz(a) * 2);
  *out++ = convert_long4(as_int4(a.lo).wzyx) + as_long2(convert_int4_sat(b)).xyxy;
  *out++ = (long4)(as_long2(as_uchar16(a.hi).sfedcba9876543210), kSteps[step.x & 1]);
  *out++ = ((long16)(a, b, a.even, step, b >> 8) ^ step.y).odd.hi;
  *out++ = shuffle2(a, b, u) + any(a == 0) + all(u > 2);
  *out++ = upsample(convert_int4(a), convert_uint4(v));
  Sums sums = {1, a.xyw >> 40, {1, 2}};
  for (int i = 0; i < step.x; ++i) sums = accumulate(sums, (long3)(i, step));
  *out++ = (long4)(sums.lanes, sums.total[0] ^ sums.total[1]);
}
