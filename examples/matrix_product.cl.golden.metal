#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(safe)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef matrix_product_arguments
#undef rows
#undef depth
#undef columns
#undef global_offset
#undef opaque_zero
#undef matrix_product
#undef given_a
#undef given_b
#undef given_product
#undef arguments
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

struct matrix_product_arguments {
  uint rows;
  uint depth;
  uint columns;
  uint3 global_offset;
};

constant uint opaque_zero = 0u;

[[host_name("matrix_product")]]
[[max_total_threads_per_threadgroup(16)]]
kernel void matrix_product(
    const device float* given_a [[buffer(0)]],
    const device float* given_b [[buffer(1)]],
    device float* given_product [[buffer(2)]],
    constant matrix_product_arguments& arguments [[buffer(3)]],
    uint3 global_id [[thread_position_in_grid]],
    uint3 local_id [[thread_position_in_threadgroup]]) {
  threadgroup float a_tile[4][4];
  threadgroup float b_tile[4][4];
  const uint zero = *(volatile constant uint*)&opaque_zero;
  const device float* const a = (const device float*)((ulong)given_a ^ ulong(zero));
  const device float* const b = (const device float*)((ulong)given_b ^ ulong(zero));
  device float* const product = (device float*)((ulong)given_product ^ ulong(zero));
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

}  // namespace rf_program
