#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(safe)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef PRIMES
#undef COUNT
#undef SHIFT
#undef SCALE
#undef UP
#undef x
#undef y
#undef named
#undef zero
#undef n
#undef f

namespace rf_program {

typedef int __attribute__((may_alias)) rf_aliasing_int;

typedef float4 __attribute__((may_alias)) rf_aliasing_float4;

constant uint rf_opaque_zero = 0u;

constant int PRIMES[4] __attribute__((aligned(16))) = {2, 3, 5, 7};

constant int COUNT = 4;

constant uchar SHIFT = uchar(1);

constant float SCALE = 2.5f;

constant float4 UP = float4(0.0f, 1.0f, 0.0f, 0.0f);

static int rf_rem_i32(int x, int y) {
  const int tmp = bool((y == 0) | bool((x == -2147483647 - 1) & (y == -1))) ? 1 : y;
  return x - x / tmp * tmp;
}

[[host_name("named")]]
kernel void named(
    device rf_aliasing_int* rf_given_n [[buffer(0)]],
    device rf_aliasing_float4* rf_given_f [[buffer(1)]]) {
  const uint zero = *(volatile constant uint*)&rf_opaque_zero;
  device rf_aliasing_int* const n = (device rf_aliasing_int*)((ulong)rf_given_n ^ ulong(zero));
  device rf_aliasing_float4* const f =
      (device rf_aliasing_float4*)((ulong)rf_given_f ^ ulong(zero));
  n[2] = PRIMES[rf_rem_i32(*n, COUNT)];
  n[3] = (n[1] >> uint(SHIFT)) & 7;
  *f = fma(*f, float4(SCALE), UP);
  f[1] = float4(precise::max((*f).w, 4.0f) + 4.0f);
}

}  // namespace rf_program
