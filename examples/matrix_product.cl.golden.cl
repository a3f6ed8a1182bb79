__attribute__((reqd_work_group_size(4, 4, 1)))
kernel void matrix_product(
    uint rows,
    uint depth,
    uint columns,
    const global float* a,
    const global float* b,
    global float* product) {
  local float a_tile[4][4];
  local float b_tile[4][4];
  const uint x = (uint)get_local_id(0);
  const uint y = (uint)get_local_id(1);
  const uint column = (uint)get_global_id(0);
  const uint row = (uint)get_global_id(1);
  float sum = 0.0f;
  for (uint start = 0u; start < depth; start += 4u) {
    a_tile[y][x] = row < rows && start + x < depth ? a[row * depth + start + x] : 0.0f;
    b_tile[y][x] = start + y < depth && column < columns ? b[(start + y) * columns + column] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0u; k < 4u; k++) {
      sum = fma(a_tile[y][k], b_tile[k][x], sum);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < rows && column < columns) {
    product[row * columns + column] = sum;
  }
}
