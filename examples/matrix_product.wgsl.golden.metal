#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef Shape
#undef rows
#undef depth
#undef columns
#undef a_size
#undef b_size
#undef product_size
#undef tile
#undef matrix_product
#undef shape
#undef a
#undef b
#undef product
#undef id
#undef cell
#undef a_tile
#undef b_tile
#undef a_length
#undef b_length
#undef product_length
#undef row
#undef column
#undef sum
#undef loop_bound
#undef start
#undef k

namespace rf_program {

struct Shape {
  uint rows;
  uint depth;
  uint columns;
};

struct rf_matrix_product_arguments {
  uint a_size;
  uint b_size;
  uint product_size;
};

constant uint tile = 4u;

[[host_name("matrix_product")]]
[[max_total_threads_per_threadgroup(16)]]
kernel void matrix_product(
    constant Shape& shape [[buffer(0)]],
    const device float* a [[buffer(1)]],
    const device float* b [[buffer(2)]],
    device float* product [[buffer(3)]],
    constant rf_matrix_product_arguments& rf_arguments [[buffer(4)]],
    uint3 id [[thread_position_in_grid]],
    uint3 cell [[thread_position_in_threadgroup]],
    uint rf_local_index [[thread_index_in_threadgroup]]) {
  threadgroup float a_tile[4][4];
  threadgroup float b_tile[4][4];
  const uint a_length = rf_arguments.a_size / 4u;
  const uint b_length = rf_arguments.b_size / 4u;
  const uint product_length = rf_arguments.product_size / 4u;
  a_tile[rf_local_index / 4u][rf_local_index % 4u] = 0.0f;
  b_tile[rf_local_index / 4u][rf_local_index % 4u] = 0.0f;
  threadgroup_barrier(mem_flags::mem_threadgroup);
  const uint row = id.y;
  const uint column = id.x;
  float sum = 0.0f;
  uint2 loop_bound = uint2(4294967295u);
  for (uint start = 0u; start < shape.depth; start += tile) {
    const uint2 tmp = loop_bound;
    if (all(tmp == 0u)) {
      break;
    }
    loop_bound = tmp - uint2(1u, uint(tmp.x == 0u));
    a_tile[cell.y][cell.x] = 0.0f;
    b_tile[cell.y][cell.x] = 0.0f;
    if (row < shape.rows && start + cell.x < shape.depth) {
      a_tile[cell.y][cell.x] = a[min(row * shape.depth + start + cell.x, a_length - 1u)];
    }
    if (start + cell.y < shape.depth && column < shape.columns) {
      b_tile[cell.y][cell.x] = b[min((start + cell.y) * shape.columns + column, b_length - 1u)];
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    for (uint k = 0u; k < tile; k++) {
      sum += a_tile[cell.y][k] * b_tile[k][cell.x];
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
  }
  if (row < shape.rows && column < shape.columns) {
    product[min(row * shape.columns + column, product_length - 1u)] = sum;
  }
}

}  // namespace rf_program
