#include <metal_stdlib>
using namespace metal;

struct reduce_arguments {
  uint count;
  uint3 global_offset;
};

kernel void reduce(
    const device int* values [[buffer(0)]],
    threadgroup int* partial [[threadgroup(0)]],
    device int* sums [[buffer(1)]],
    constant reduce_arguments& arguments [[buffer(2)]],
    uint3 global_id [[thread_position_in_grid]],
    uint3 local_id [[thread_position_in_threadgroup]],
    uint3 workgroup_id [[threadgroup_position_in_grid]],
    uint3 workgroup_size [[threads_per_threadgroup]]) {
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
