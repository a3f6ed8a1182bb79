#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(safe)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef count
#undef global_offset
#undef reduce
#undef partial
#undef zero
#undef values
#undef sums
#undef id
#undef lane
#undef width

namespace rf_program {

struct rf_reduce_arguments {
  uint count;
  uint3 global_offset;
};

constant uint rf_opaque_zero = 0u;

[[host_name("reduce")]]
kernel void reduce(
    const device int* rf_given_values [[buffer(0)]],
    threadgroup int* partial [[threadgroup(0)]],
    device int* rf_given_sums [[buffer(1)]],
    constant rf_reduce_arguments& rf_arguments [[buffer(2)]],
    uint3 rf_global_id [[thread_position_in_grid]],
    uint3 rf_local_id [[thread_position_in_threadgroup]],
    uint3 rf_workgroup_id [[threadgroup_position_in_grid]],
    uint3 rf_workgroup_size [[threads_per_threadgroup]]) {
  const uint zero = *(volatile constant uint*)&rf_opaque_zero;
  const device int* const values = (const device int*)((ulong)rf_given_values ^ ulong(zero));
  device int* const sums = (device int*)((ulong)rf_given_sums ^ ulong(zero));
  const uint id = rf_global_id.x + rf_arguments.global_offset.x;
  const uint lane = rf_local_id.x;
  partial[lane] = id < rf_arguments.count ? values[id] : 0;
  for (uint width = rf_workgroup_size.x / 2u; width > 0u; width /= 2u) {
    threadgroup_barrier(mem_flags::mem_threadgroup);
    if (lane < width) {
      partial[lane] += partial[lane + width];
    }
  }
  if (lane == 0u) {
    sums[rf_workgroup_id.x] = *partial;
  }
}

}  // namespace rf_program
