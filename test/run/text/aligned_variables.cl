// A variable that the source aligns, to read it as a wider type, is as aligned as that type.
// MSL reads eight lanes as twice four, so only the golden shows the 32.
//@ golden opencl
//@ run
//@ arg out = zeros:4
//@ expect out = 36, 0, 10, 0

typedef struct {
  int a, b, c, d;
} Four;

kernel void wide_views(global int* out) {
  char before[3] = {out[0]};
  int eight[8] __attribute__((aligned(32))) = {1, 2, 3, 4, 5, 6, 7, 8};
  char between[5] = {out[1]};
  Four four __attribute__((aligned(16))) = {1, 2, 3, 4};

  const int8 v = *(volatile int8*)eight;
  const int4 w = *(volatile int4*)&four;
  const int4 halves = v.lo + v.hi;
  out[1] = (size_t)eight % 16 + ((volatile char*)before)[out[1]];
  out[3] = (size_t)&four % 16 + ((volatile char*)between)[out[3]];
  out[0] = halves.x + halves.y + halves.z + halves.w;
  out[2] = w.x + w.y + w.z + w.w;
}
