#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef vector_add_arguments
#undef a_size
#undef b_size
#undef sum_size
#undef vector_add
#undef a
#undef b
#undef sum
#undef arguments
#undef id
#undef sum_length
#undef a_length
#undef b_length

namespace rf_program {

struct vector_add_arguments {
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
    constant vector_add_arguments& arguments [[buffer(3)]],
    uint3 id [[thread_position_in_grid]]) {
  const uint sum_length = arguments.sum_size / 4u;
  const uint a_length = arguments.a_size / 4u;
  const uint b_length = arguments.b_size / 4u;
  if (id.x < sum_length) {
    sum[min(id.x, sum_length - 1u)] = a[min(id.x, a_length - 1u)] + b[min(id.x, b_length - 1u)];
  }
}

}  // namespace rf_program
