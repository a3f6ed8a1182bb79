#include <metal_stdlib>
using namespace metal;

struct matrix_product_arguments {
  uint rows;
  uint depth;
  uint columns;
  uint3 global_offset;
};

[[max_total_threads_per_threadgroup(16)]]
kernel void matrix_product(
    const device float* a [[buffer(0)]],
    const device float* b [[buffer(1)]],
    device float* product [[buffer(2)]],
    constant matrix_product_arguments& arguments [[buffer(3)]],
    uint3 global_id [[thread_position_in_grid]],
    uint3 local_id [[thread_position_in_threadgroup]]) {
  threadgroup float a_tile[4][4];
  threadgroup float b_tile[4][4];
  const uint x = local_id.x;
  const uint y = local_id.y;
  const uint column = global_id.x + arguments.global_offset.x;
  const uint row = global_id.y + arguments.global_offset.y;
  float sum = 0.0f;
  for (uint start = 0u; start < arguments.depth; start += 4u) {
    a_tile[y][x] = row < arguments.rows && start + x < arguments.depth ?
        a[row * arguments.depth + start + x] : 0.0f;
    b_tile[y][x] = start + y < arguments.depth && column < arguments.columns ?
        b[(start + y) * arguments.columns + column] : 0.0f;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    for (uint k = 0u; k < 4u; k++) {
      sum = fma(a_tile[y][k], b_tile[k][x], sum);
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
  }
  if (row < arguments.rows && column < arguments.columns) {
    product[row * arguments.columns + column] = sum;
  }
}
