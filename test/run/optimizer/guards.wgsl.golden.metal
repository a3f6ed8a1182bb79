#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef data_size
#undef shorter_size
#undef tested
#undef data
#undef shorter
#undef id
#undef data_length
#undef shorter_length
#undef pick
#undef table
#undef i
#undef divisor
#undef zero
#undef in_loops
#undef steps

namespace rf_program {

struct rf_tested_arguments {
  uint data_size;
  uint shorter_size;
};

struct rf_array4_uint {
  uint at[4];
};

struct rf_in_loops_arguments {
  uint data_size;
};

constant uint rf_opaque_zero = 0u;

[[host_name("tested")]]
[[max_total_threads_per_threadgroup(8)]]
kernel void tested(
    device uint* data [[buffer(0)]],
    const device uint* shorter [[buffer(1)]],
    constant rf_tested_arguments& rf_arguments [[buffer(2)]],
    uint3 id [[thread_position_in_grid]]) {
  const uint data_length = rf_arguments.data_size / 4u;
  const uint shorter_length = rf_arguments.shorter_size / 4u;
  if (id.x >= data_length) {
    return;
  }
  const uint tmp = id.x;
  data[tmp] += shorter[min(id.x, shorter_length - 1u)];
}

static uint pick(rf_array4_uint table, int i, uint divisor) {
  const uint zero = *(volatile constant uint*)&rf_opaque_zero;
  return (table.at[min(uint(i), 3u)] + zero) / (divisor == 0u ? 1u : divisor);
}

[[host_name("in_loops")]]
[[max_total_threads_per_threadgroup(1)]]
kernel void in_loops(
    device uint* data [[buffer(0)]],
    constant rf_in_loops_arguments& rf_arguments [[buffer(1)]]) {
  const uint data_length = rf_arguments.data_size / 4u;
  for (uint i = 0u; i < data_length; i++) {
    const uint tmp = i;
    data[tmp] *= 2u;
  }
  const rf_array4_uint table = rf_array4_uint{{5u, 7u, 11u, data[min(2u, data_length - 1u)] + 7u}};
  for (int i = -1; i < 3; i++) {
    if (i < 4) {
      const uint tmp = data[0];
      data[0] = tmp + pick(table, i, 0u);
    }
  }
  uint steps[2] = {0u, 11u};
  for (int i = 1; i <= 2; i++) {
    steps[0] += steps[min(uint(i), 1u)] * uint(int(uint(i) - 1u));
  }
  data[0] += steps[0];
}

}  // namespace rf_program
