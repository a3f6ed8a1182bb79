#include <metal_stdlib>
using namespace metal;

struct vector_add_arguments {
  uint a_size;
  uint b_size;
  uint sum_size;
};

[[max_total_threads_per_threadgroup(64)]]
kernel void vector_add(
    const device float* a [[buffer(0)]],
    const device float* b [[buffer(1)]],
    device float* sum [[buffer(2)]],
    constant vector_add_arguments& arguments [[buffer(3)]],
    uint3 id [[thread_position_in_grid]]) {
  const uint sum_length = arguments.sum_size / 4u;
  const uint a_length = arguments.a_size / 4u;
  const uint b_length = arguments.b_size / 4u;
  if (id.x < sum_length) {
    sum[min(id.x, sum_length - 1u)] = a[min(id.x, a_length - 1u)] + b[min(id.x, b_length - 1u)];
  }
}
