#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef a_size
#undef b_size
#undef sum_size
#undef vector_add
#undef a
#undef b
#undef sum
#undef id
#undef sum_length
#undef a_length
#undef b_length

namespace rf_program {

struct rf_vector_add_arguments {
  uint a_size;
  uint b_size;
  uint sum_size;
};

[[host_name("vector_add")]]
[[max_total_threads_per_threadgroup(64)]]
kernel void vector_add(
    const device float* a [[buffer(0)]],
    const device float* b [[buffer(1)]],
    device float* sum [[buffer(2)]],
    constant rf_vector_add_arguments& rf_arguments [[buffer(3)]],
    uint3 id [[thread_position_in_grid]]) {
  const uint sum_length = rf_arguments.sum_size / 4u;
  const uint a_length = rf_arguments.a_size / 4u;
  const uint b_length = rf_arguments.b_size / 4u;
  if (id.x < sum_length) {
    sum[id.x] = a[min(id.x, a_length - 1u)] + b[min(id.x, b_length - 1u)];
  }
}

}  // namespace rf_program
