static uint3 rf_global_id(void) {
  return (uint3)(get_global_id(0) - get_global_offset(0),
                 get_global_id(1) - get_global_offset(1),
                 get_global_id(2) - get_global_offset(2));
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void vector_add(
    const global float* a,
    const global float* b,
    global float* sum,
    uint a_size,
    uint b_size,
    uint sum_size) {
  const uint sum_length = sum_size / 4u;
  const uint a_length = a_size / 4u;
  const uint b_length = b_size / 4u;
  const uint3 id = rf_global_id();
  if (id.x < sum_length) {
    sum[min(id.x, sum_length - 1u)] = a[min(id.x, a_length - 1u)] + b[min(id.x, b_length - 1u)];
  }
}
