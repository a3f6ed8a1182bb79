#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef SCALE
#undef PRIMES
#undef COUNT
#undef MASK
#undef UP
#undef LARGE
#undef scale
#undef main_
#undef n
#undef f
#undef i

namespace rf_program {

constant float SCALE = 2.5f;

constant int PRIMES[4] = {2, 3, 5, 7};

constant int COUNT = 4;

constant uint MASK = 3u;

constant float3 UP = float3(0.0f, 1.0f, 0.0f);

constant float LARGE = 549755813888.0f;

static float scale() {
  return SCALE;
}

[[host_name("main_")]]
[[max_total_threads_per_threadgroup(1)]]
kernel void main_(device int* n [[buffer(0)]], device float* f [[buffer(1)]]) {
  n[2] = PRIMES[min(uint(n[0]), 3u)];
  for (int i = 0; i < COUNT; i++) {
    n[3] = int(uint(n[3]) + 4u);
  }
  n[3] = int(uint(n[3]) + uint(n[1]));
  n[4] = int(uint(n[1]) & MASK);
  f[1] = f[0] * SCALE + float(COUNT);
  f[2] = dot(UP, float3(f[0], scale(), 1.0f));
  f[3] = f[0] * LARGE;
}

}  // namespace rf_program
