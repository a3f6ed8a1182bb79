#include <metal_stdlib>
using namespace metal;

struct vector_add_arguments {
  uint3 global_offset;
};

kernel void vector_add(
    const device float* a [[buffer(0)]],
    const device float* b [[buffer(1)]],
    device float* sum [[buffer(2)]],
    constant vector_add_arguments& arguments [[buffer(3)]],
    uint3 global_id [[thread_position_in_grid]]) {
  const ulong i = ulong(global_id.x + arguments.global_offset.x);
  sum[i] = a[i] + b[i];
}
