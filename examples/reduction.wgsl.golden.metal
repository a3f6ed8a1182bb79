#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef values_size
#undef sums_size
#undef reduce
#undef values
#undef sums
#undef id
#undef lane
#undef group
#undef partial
#undef values_length
#undef sums_length
#undef loop_bound
#undef width

namespace rf_program {

struct rf_reduce_arguments {
  uint values_size;
  uint sums_size;
};

[[host_name("reduce")]]
[[max_total_threads_per_threadgroup(64)]]
kernel void reduce(
    const device int* values [[buffer(0)]],
    device int* sums [[buffer(1)]],
    constant rf_reduce_arguments& rf_arguments [[buffer(2)]],
    uint3 id [[thread_position_in_grid]],
    uint lane [[thread_index_in_threadgroup]],
    uint3 group [[threadgroup_position_in_grid]]) {
  threadgroup int partial[64];
  const uint values_length = rf_arguments.values_size / 4u;
  const uint sums_length = rf_arguments.sums_size / 4u;
  partial[lane] = 0;
  threadgroup_barrier(mem_flags::mem_threadgroup);
  if (id.x < values_length) {
    partial[lane] = values[id.x];
  }
  uint2 loop_bound = uint2(4294967295u);
  for (uint width = 32u; width > 0u; width /= 2u) {
    const uint2 tmp = loop_bound;
    if (all(tmp == 0u)) {
      break;
    }
    loop_bound = tmp - uint2(1u, uint(tmp.x == 0u));
    threadgroup_barrier(mem_flags::mem_threadgroup);
    if (lane < width) {
      partial[lane] = int(uint(partial[lane]) + uint(partial[min(lane + width, 63u)]));
    }
  }
  if (lane == 0u) {
    sums[min(group.x, sums_length - 1u)] = partial[0];
  }
}

}  // namespace rf_program
