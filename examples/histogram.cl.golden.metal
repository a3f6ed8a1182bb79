#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(safe)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef count
#undef global_offset
#undef histogram
#undef counts
#undef zero
#undef samples
#undef bins
#undef id
#undef lane

namespace rf_program {

typedef uint __attribute__((may_alias)) rf_aliasing_uint;

struct rf_histogram_arguments {
  uint count;
  uint3 global_offset;
};

constant uint rf_opaque_zero = 0u;

[[host_name("histogram")]]
kernel void histogram(
    const device uchar* rf_given_samples [[buffer(0)]],
    device rf_aliasing_uint* rf_given_bins [[buffer(1)]],
    constant rf_histogram_arguments& rf_arguments [[buffer(2)]],
    uint3 rf_global_id [[thread_position_in_grid]],
    uint3 rf_local_id [[thread_position_in_threadgroup]]) {
  threadgroup uint counts[8] __attribute__((aligned(16)));
  const uint zero = *(volatile constant rf_aliasing_uint*)&rf_opaque_zero;
  const device uchar* const samples = (const device uchar*)((ulong)rf_given_samples ^ ulong(zero));
  device rf_aliasing_uint* const bins =
      (device rf_aliasing_uint*)((ulong)rf_given_bins ^ ulong(zero));
  const uint id = rf_global_id.x + rf_arguments.global_offset.x;
  const uint lane = rf_local_id.x;
  if (lane < 8u) {
    counts[lane] = 0u;
  }
  threadgroup_barrier(mem_flags::mem_threadgroup);
  if (id < rf_arguments.count) {
    atomic_fetch_add_explicit((threadgroup atomic_uint*)&counts[int(samples[id]) / 32], 1u,
        memory_order_relaxed);
  }
  threadgroup_barrier(mem_flags::mem_threadgroup);
  if (lane < 8u) {
    atomic_fetch_add_explicit((device atomic_uint*)(bins + lane), counts[lane],
        memory_order_relaxed);
  }
}

}  // namespace rf_program
