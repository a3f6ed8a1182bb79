#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(safe)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef global_offset
#undef vector_add
#undef a
#undef b
#undef sum
#undef i

namespace rf_program {

struct rf_vector_add_arguments {
  uint3 global_offset;
};

[[host_name("vector_add")]]
kernel void vector_add(
    const device float* a [[buffer(0)]],
    const device float* b [[buffer(1)]],
    device float* sum [[buffer(2)]],
    constant rf_vector_add_arguments& rf_arguments [[buffer(3)]],
    uint3 rf_global_id [[thread_position_in_grid]]) {
  const ulong i = ulong(rf_global_id.x + rf_arguments.global_offset.x);
  sum[i] = a[i] + b[i];
}

}  // namespace rf_program
