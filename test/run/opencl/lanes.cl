// Vectors of 3, 8 and 16 lanes. The expected values are the untranslated kernels' on PoCL.

//@ run three_lanes
//@ arg words = 1..16
//@ arg out = zeros:13
//@ expect words = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 10, 6, 26, 16
//@ expect out = 76, 100626, 408, 32, 2, 5, 10, 6, -26, -34, -4, 14, 12
kernel void three_lanes(global int* words, global int* out) {
  global int3* vectors = (global int3*)words;
  int3 v = vectors[1];
  *out++ = v.hi.x * 10 + v.odd.x;
  v.hi = (int2)(20, 30);
  v.even += v.lo;
  *out++ = v.x * 10000 + v.y * 100 + v.z;
  *out++ = sizeof(char3[2]) + vec_step(short3) * 100;
  *out++ = as_int4(v).z + as_short8(v).s2;
  uchar3 bytes[2] = {convert_uchar3(v), (uchar3)(1, 2, 3)};
  *out++ = ((uchar*)bytes)[words[4]];
  *out++ = all(v > 0) + 2 * any(v > 100) + 4 * all((char3)(-1, -2, -128));
  vstore3(select(v, -v, v > 10), 0, out);
  vstore3(convert_int3(cross(convert_float3(v), (float3)(1, 2, 3))), 1, out);
  out[6] = vload3(3, words).z;
  vstore3(v, 4, words);
}

//@ run wide_lanes
//@ arg in = -128, 127, -1, 0, 1, 2, 3, 100, -100, 64, -64, 7, 9, 15, 16, 33
//@ arg out = zeros:12
//@ expect out = 0xf0ee00, 0xb2c68409, 0x1540002f, 0xb2000f0e, 0x20103, 0x23030401, 0x1e0104,
//@     0x6020202, 0xff00ff00, 0xff0000, 0xff00, 0xffffff, 0xff018080, 0x9bfdfdff, 0xf840bf64,
//@     0xdef0f0f7, 0, 0x41000000, 0x45000049, 63, 0xf0e7090, 0x609607c2, 0x1c043a8, 0x2f900102,
//@     0x64fe7f01, 0x64020200, 0x703419c, 0x1101109, 8416, 0x19010000, 0xf87ff4, 0x7f030201,
//@     0x2ff02, 0xff000000, 0x2ff02, 0xffffff00, 0xc5f0af40, 0x5dcc48fa, 0x825afcd5, 0x2c911e12,
//@     0x7f083ffe, 0x3cef7dfc, 0x78062f2c, 0x5aa87010, 0x8519, 0x640e, 0x6532, 0x1e284
kernel void wide_lanes(global const char16* in, global uint4* out) {
  const char16 c = *in;
  const uchar16 u = as_uchar16(c);
  const short8 s = as_short8(c);
  *out++ = as_uint4(c * c.sfedcba9876543210 - (c >> c) + (c << (char)9));
  *out++ = as_uint4(u / (u.s1032547698badcfe | (uchar)1) + u % (uchar)7);
  *out++ = as_uint4((c > (char)2 && c.s0123012301230123) | !c);
  *out++ = as_uint4(s ? s << (short)17 : -s);
  *out++ = as_uint4(shuffle(c, u) ^ shuffle2(c.lo.lo, c.hi.odd, u));
  *out++ = as_uint4(bitselect(s, s.s76543210, (short8)0x0ff0) + convert_short8(c.even));
  char16 changed = c;
  changed.sF0a3 = c.s4567;
  changed.odd.hi.xz += (char2)(1, 2);
  changed.lo.even--;
  *out++ = as_uint4(changed);
  float16 reals = convert_float16(c) / 4;
  reals.hi = fmax(reals.lo, 0.5f) * floor(reals.hi);
  *out++ = as_uint4(convert_char16_sat_rte(reals));
  *out++ = as_uint4(convert_char16(isgreater(reals, 1.0f) - signbit(reals) * 2));
  *out++ = as_uint4(sub_sat(c, c.sfedcba9876543210) ^ rhadd(c, changed) ^ rotate(c, changed));
  *out++ = as_uint4(mad_sat(s, s, s) ^ mul_hi(s, s) ^ clz(s) ^ as_short8(abs(s)));
  int8 rows[2] = {convert_int8(s), (int8)(1, (int2)(2, 3), convert_int4(c.lo.hi), 4)};
  rows[c.s4].s07 = rows[c.s3].s70;
  *out++ = as_uint4(rows[1].lo + rows[1].hi * 3 + rows[0][c.s6]);
}

// Lanes of a vector in shared memory are written one by one, and the others are left alone.
//@ run shared_lanes global=4 local=4
//@ arg bytes = 1..16
//@ arg out = zeros:4
//@ expect bytes = 100, 2, 3, 4, 5, 106, 7, 8, 9, 0, 11, 12, 13, 14, 15, 15
//@ expect out = 8, 7, 6, 5
kernel void shared_lanes(global uchar16* bytes, global int* out) {
  local int4 shared;
  const int id = get_local_id(0);
  if (id == 0) bytes->s0 = 100, shared.x = 5;
  if (id == 1) bytes->s5 += 100, shared.y = 6;
  if (id == 2) bytes->s9 = 0, shared.z = 7;
  if (id == 3) bytes->sf--, shared.w = 8;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = shared[3 - id];
}
