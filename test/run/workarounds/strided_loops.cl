// Loops with a step that is known only at run time. Each hashes what it reads, so the number and the
// order of its trips both show in the result.
//@ options --workarounds +strided_loops

// The work-items make from 0 to 9 trips, which leaves every possible remainder.
//@ run every_count global=10
//@ arg a = 1..64
//@ arg step = 7
//@ arg out = zeros:10
//@ expect out = 0, 1, 39, 1224, 37966, 1176975, 36486261,
//@     1131074134, 703559836, 335518493
kernel void every_count(global const uint* a, int step, global uint* out) {
  const int end = get_global_id(0) * step;
  uint hash = 0;
  for (int i = 0; i < end; i += step) hash = hash * 31 + a[i];
  out[get_global_id(0)] = hash;
}

// Each trip reads what the one before it wrote.
//@ run over_the_grid global=2 local=1
//@ arg a = 1*22
//@ expect a = 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11
kernel void over_the_grid(global uint* a) {
  for (size_t i = get_global_id(0); i < 20; i += get_global_size(0)) a[i + 2] += a[i];
}

// Looking several steps ahead passes the greatest integer, and wraps to a value below the limit.
//@ run near_the_top
//@ arg a = 1..64
//@ arg step = 3
//@ arg first = 2147483632
//@ arg out = zeros:3
//@ expect out = 46856375, 1304630409, 1026
kernel void near_the_top(global const uint* a, int step, int first, global uint* out) {
  uint hash = 0;
  for (int i = first; i < first + 13; i += step) hash = hash * 31 + a[i & 63];
  out[0] = hash;
  hash = 0;
  for (uint i = first * 2u + 11; i < -4u; i += step) hash = hash * 31 + a[i & 63];
  out[1] = hash;
  hash = 0;
  for (uint i = 0; i < 0xf0000000; i += 0x4ffffffe + (uint)step) hash = hash * 31 + a[i & 63];
  out[2] = hash;
}

// The first loop is unrolled. The others cannot be, because their ends depend on what they load.
//@ run shapes
//@ arg a = 1..64
//@ arg step = 3
//@ arg out = zeros:3
//@ expect out = 1775358892, 1321856336, 3701421405
kernel void shapes(global const uint* a, int step, global uint* out) {
  uint hash = 0;
  int i = 0, j = 63;
  do {
    hash = hash * 31 + (a[i] % 2 ? a[i] * a[j] : a[j]);
    i += step;
    j -= 2;
  } while (i < j);
  out[0] = hash;

  hash = 0;
  for (i = 0, j = 60; i < j; i += step) {
    hash = hash * 31 + a[i];
    if (a[i] % 2) j -= 5;
  }
  out[1] = hash;

  hash = 0;
  for (i = 0; a[i] < 58; i += step) hash = hash * 31 + a[i];
  out[2] = hash * 31 + i;
}
