#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(safe)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef rows
#undef depth
#undef columns
#undef global_offset
#undef matrix_product
#undef a_tile
#undef b_tile
#undef zero
#undef a
#undef b
#undef product
#undef x
#undef y
#undef column
#undef row
#undef sum
#undef start
#undef k

namespace rf_program {

struct rf_matrix_product_arguments {
  uint rows;
  uint depth;
  uint columns;
  uint3 global_offset;
};

constant uint rf_opaque_zero = 0u;

[[host_name("matrix_product")]]
[[max_total_threads_per_threadgroup(16)]]
kernel void matrix_product(
    const device float* rf_given_a [[buffer(0)]],
    const device float* rf_given_b [[buffer(1)]],
    device float* rf_given_product [[buffer(2)]],
    constant rf_matrix_product_arguments& rf_arguments [[buffer(3)]],
    uint3 rf_global_id [[thread_position_in_grid]],
    uint3 rf_local_id [[thread_position_in_threadgroup]]) {
  threadgroup float a_tile[4][4];
  threadgroup float b_tile[4][4];
  const uint zero = *(volatile constant uint*)&rf_opaque_zero;
  const device float* const a = (const device float*)((ulong)rf_given_a ^ ulong(zero));
  const device float* const b = (const device float*)((ulong)rf_given_b ^ ulong(zero));
  device float* const product = (device float*)((ulong)rf_given_product ^ ulong(zero));
  const uint x = rf_local_id.x;
  const uint y = rf_local_id.y;
  const uint column = rf_global_id.x + rf_arguments.global_offset.x;
  const uint row = rf_global_id.y + rf_arguments.global_offset.y;
  float sum = 0.0f;
  for (uint start = 0u; start < rf_arguments.depth; start += 4u) {
    a_tile[y][x] = row < rf_arguments.rows && start + x < rf_arguments.depth ?
        a[row * rf_arguments.depth + start + x] : 0.0f;
    b_tile[y][x] = start + y < rf_arguments.depth && column < rf_arguments.columns ?
        b[(start + y) * rf_arguments.columns + column] : 0.0f;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    for (uint k = 0u; k < 4u; k++) {
      sum = fma(a_tile[y][k], b_tile[k][x], sum);
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
  }
  if (row < rf_arguments.rows && column < rf_arguments.columns) {
    product[row * rf_arguments.columns + column] = sum;
  }
}

}  // namespace rf_program
