#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef samples_size
#undef bin_width
#undef bin_count
#undef histogram
#undef samples
#undef bins
#undef id
#undef lane
#undef counts
#undef samples_length

namespace rf_program {

struct rf_histogram_arguments {
  uint samples_size;
};

constant uint bin_width = 32u;

constant uint bin_count = 8u;

[[host_name("histogram")]]
[[max_total_threads_per_threadgroup(64)]]
kernel void histogram(
    const device uint* samples [[buffer(0)]],
    device atomic_uint* bins [[buffer(1)]],
    constant rf_histogram_arguments& rf_arguments [[buffer(2)]],
    uint3 id [[thread_position_in_grid]],
    uint lane [[thread_index_in_threadgroup]]) {
  threadgroup atomic_uint counts[8];
  const uint samples_length = rf_arguments.samples_size / 4u;
  if (lane < 8u) {
    atomic_store_explicit(&counts[lane], 0u, memory_order_relaxed);
  }
  threadgroup_barrier(mem_flags::mem_threadgroup);
  if (id.x < samples_length) {
    atomic_fetch_add_explicit(&counts[min(samples[id.x] / bin_width, 7u)], 1u,
        memory_order_relaxed);
  }
  threadgroup_barrier(mem_flags::mem_threadgroup);
  if (lane < bin_count) {
    atomic_fetch_add_explicit(&bins[lane],
        atomic_load_explicit(&counts[lane], memory_order_relaxed), memory_order_relaxed);
  }
}

}  // namespace rf_program
