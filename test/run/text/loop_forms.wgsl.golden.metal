#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef main_
#undef n
#undef out
#undef i
#undef loop_bound
#undef left
#undef loop_bound_1
#undef turns
#undef loop_bound_2
#undef j
#undef twice
#undef loop_bound_3
#undef k
#undef weights
#undef started
#undef loop_bound_4
#undef m

namespace rf_program {

struct rf_array2_uint {
  uint at[2];
};

[[host_name("main_")]]
[[max_total_threads_per_threadgroup(1)]]
kernel void main_(constant uint& n [[buffer(0)]], device uint* out [[buffer(1)]]) {
  for (uint i = 0u; i < n; i++) {
    if (i % 2u == 0u) {
      continue;
    }
    out[0] += i;
  }
  uint2 loop_bound = uint2(4294967295u);
  uint left = n;
  while (true) {
    const uint2 tmp = loop_bound;
    if (all(tmp == 0u)) {
      break;
    }
    loop_bound = tmp - uint2(1u, uint(tmp.x == 0u));
    if (!(left > 0u && out[1] < 100u)) {
      break;
    }
    left -= 2u;
    out[1]++;
  }
  uint2 loop_bound_1 = uint2(4294967295u);
  uint turns = 0u;
  do {
    const uint2 tmp = loop_bound_1;
    if (all(tmp == 0u)) {
      break;
    }
    loop_bound_1 = tmp - uint2(1u, uint(tmp.x == 0u));
    turns++;
    if (turns == 2u) {
      continue;
    }
    out[2]++;
  } while (!(turns >= n));
  uint2 loop_bound_2 = uint2(4294967295u);
  uint j = 0u;
  while (true) {
    const uint2 tmp = loop_bound_2;
    if (all(tmp == 0u)) {
      break;
    }
    loop_bound_2 = tmp - uint2(1u, uint(tmp.x == 0u));
    const uint twice = 2u * j;
    if (j == n) {
      break;
    }
    out[3] += twice;
    j++;
  }
  uint2 loop_bound_3 = uint2(4294967295u);
  uint k = 0u;
  rf_array2_uint weights;
  uint tmp;
  for (bool started = false;; started = true) {
    if (started) {
      out[4] += weights.at[tmp];
      k++;
      if (k == n) {
        break;
      }
    }
    const uint2 tmp_1 = loop_bound_3;
    if (all(tmp_1 == 0u)) {
      break;
    }
    loop_bound_3 = tmp_1 - uint2(1u, uint(tmp_1.x == 0u));
    weights = rf_array2_uint{{1u, 1u}};
    tmp = k % 2u;
    switch (k) {
      case 1u:
      case 5u: {
        continue;
      }
      default: {
        weights.at[tmp] = 5u;
        break;
      }
    }
  }
  uint2 loop_bound_4 = uint2(4294967295u);
  uint m = 0u;
  for (; m < n; m += 4u) {
    const uint2 tmp_1 = loop_bound_4;
    if (all(tmp_1 == 0u)) {
      break;
    }
    loop_bound_4 = tmp_1 - uint2(1u, uint(tmp_1.x == 0u));
  }
  out[5] = m;
}

}  // namespace rf_program
