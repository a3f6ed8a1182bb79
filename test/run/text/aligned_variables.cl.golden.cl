typedef int __attribute__((may_alias)) rf_aliasing_int;

typedef struct {
  int a;
  int b;
  int c;
  int d;
} Four;

typedef int8 __attribute__((may_alias)) rf_aliasing_int8;

typedef int4 __attribute__((may_alias)) rf_aliasing_int4;

kernel void wide_views(global rf_aliasing_int* out) {
  char before[3] __attribute__((aligned(16))) = {0};
  before[0] = (char)*out;
  int eight[8] __attribute__((aligned(32))) = {1, 2, 3, 4, 5, 6, 7, 8};
  char between[5] __attribute__((aligned(16))) = {0};
  between[0] = (char)out[1];
  Four four __attribute__((aligned(16))) = {1, 2, 3, 4};
  const int8 v = *(volatile private rf_aliasing_int8*)(private rf_aliasing_int8*)&eight[0];
  const int4 w = *(volatile private rf_aliasing_int4*)(private rf_aliasing_int4*)&four;
  const int4 halves = as_int4(as_uint4(v.s0123) + as_uint4(v.s4567));
  out[1] = (int)((ulong)&eight[0] % 16UL + (ulong)*(volatile private char*)(before + out[1]));
  out[3] = (int)((ulong)&four % 16UL + (ulong)*(volatile private char*)(between + out[3]));
  *out = halves.x + halves.y + halves.z + halves.w;
  out[2] = w.x + w.y + w.z + w.w;
}
