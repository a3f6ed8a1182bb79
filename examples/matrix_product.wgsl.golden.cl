typedef struct {
  uint rows;
  uint depth;
  uint columns;
} Shape;

static uint rf_local_index(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}

static uint3 rf_global_id(void) {
  return (uint3)(get_global_id(0) - get_global_offset(0),
                 get_global_id(1) - get_global_offset(1),
                 get_global_id(2) - get_global_offset(2));
}

__attribute__((reqd_work_group_size(4, 4, 1)))
kernel void matrix_product(
    constant Shape* shape,
    const global float* a,
    const global float* b,
    global float* product,
    uint a_size,
    uint b_size,
    uint product_size) {
  local float a_tile[4][4];
  local float b_tile[4][4];
  const uint a_length = a_size / 4u;
  const uint b_length = b_size / 4u;
  const uint product_length = product_size / 4u;
  a_tile[rf_local_index() / 4u][rf_local_index() % 4u] = 0.0f;
  b_tile[rf_local_index() / 4u][rf_local_index() % 4u] = 0.0f;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint3 id = rf_global_id();
  const uint3 cell = (uint3)(get_local_id(0), get_local_id(1), get_local_id(2));
  const uint row = id.y;
  const uint column = id.x;
  float sum = 0.0f;
  uint2 loop_bound = (uint2)(4294967295u);
  for (uint start = 0u; start < shape->depth; start += 4u) {
    const uint2 tmp = loop_bound;
    if (all(tmp == 0u)) {
      break;
    }
    loop_bound = tmp - (uint2)(1u, (uint)(tmp.x == 0u));
    a_tile[min(cell.y, 3u)][min(cell.x, 3u)] = 0.0f;
    b_tile[min(cell.y, 3u)][min(cell.x, 3u)] = 0.0f;
    if (row < shape->rows && start + cell.x < shape->depth) {
      a_tile[min(cell.y, 3u)][min(cell.x, 3u)] =
          a[min(row * shape->depth + start + cell.x, a_length - 1u)];
    }
    if (start + cell.y < shape->depth && column < shape->columns) {
      b_tile[min(cell.y, 3u)][min(cell.x, 3u)] =
          b[min((start + cell.y) * shape->columns + column, b_length - 1u)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0u; k < 4u; k++) {
      sum += a_tile[min(cell.y, 3u)][k] * b_tile[k][min(cell.x, 3u)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < shape->rows && column < shape->columns) {
    product[min(row * shape->columns + column, product_length - 1u)] = sum;
  }
}
