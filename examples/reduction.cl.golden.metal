#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(safe)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef reduce_arguments
#undef count
#undef global_offset
#undef opaque_zero
#undef reduce
#undef given_values
#undef partial
#undef given_sums
#undef arguments
#undef zero
#undef values
#undef sums
#undef id
#undef lane
#undef width

namespace rf_program {

struct reduce_arguments {
  uint count;
  uint3 global_offset;
};

constant uint opaque_zero = 0u;

[[host_name("reduce")]]
kernel void reduce(
    const device int* given_values [[buffer(0)]],
    threadgroup int* partial [[threadgroup(0)]],
    device int* given_sums [[buffer(1)]],
    constant reduce_arguments& arguments [[buffer(2)]],
    uint3 global_id [[thread_position_in_grid]],
    uint3 local_id [[thread_position_in_threadgroup]],
    uint3 workgroup_id [[threadgroup_position_in_grid]],
    uint3 workgroup_size [[threads_per_threadgroup]]) {
  const uint zero = *(volatile constant uint*)&opaque_zero;
  const device int* const values = (const device int*)((ulong)given_values ^ ulong(zero));
  device int* const sums = (device int*)((ulong)given_sums ^ ulong(zero));
  const uint id = global_id.x + arguments.global_offset.x;
  const uint lane = local_id.x;
  partial[lane] = id < arguments.count ? values[id] : 0;
  for (uint width = workgroup_size.x / 2u; width > 0u; width /= 2u) {
    threadgroup_barrier(mem_flags::mem_threadgroup);
    if (lane < width) {
      partial[lane] += partial[lane + width];
    }
  }
  if (lane == 0u) {
    sums[workgroup_id.x] = *partial;
  }
}

}  // namespace rf_program
