#include <metal_stdlib>
using namespace metal;

struct histogram_arguments {
  uint count;
  uint3 global_offset;
};

kernel void histogram(
    const device uchar* samples [[buffer(0)]],
    device uint* bins [[buffer(1)]],
    constant histogram_arguments& arguments [[buffer(2)]],
    uint3 global_id [[thread_position_in_grid]],
    uint3 local_id [[thread_position_in_threadgroup]]) {
  threadgroup uint counts[8];
  const uint id = global_id.x + arguments.global_offset.x;
  const uint lane = local_id.x;
  if (lane < 8u) {
    counts[lane] = 0u;
  }
  threadgroup_barrier(mem_flags::mem_threadgroup);
  if (id < arguments.count) {
    atomic_fetch_add_explicit((threadgroup atomic_uint*)&counts[int(samples[id]) / 32], 1u,
        memory_order_relaxed);
  }
  threadgroup_barrier(mem_flags::mem_threadgroup);
  if (lane < 8u) {
    atomic_fetch_add_explicit((device atomic_uint*)(bins + lane), counts[lane],
        memory_order_relaxed);
  }
}
