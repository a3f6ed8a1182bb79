static uint rf_local_index(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}

static uint3 rf_global_id(void) {
  return (uint3)(get_global_id(0) - get_global_offset(0),
                 get_global_id(1) - get_global_offset(1),
                 get_global_id(2) - get_global_offset(2));
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void reduce(const global int* values, global int* sums, uint values_size, uint sums_size) {
  local int partial[64];
  const uint values_length = values_size / 4u;
  const uint sums_length = sums_size / 4u;
  partial[rf_local_index()] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint3 id = rf_global_id();
  const uint lane = rf_local_index();
  const uint3 group = (uint3)(get_group_id(0), get_group_id(1), get_group_id(2));
  if (id.x < values_length) {
    partial[min(lane, 63u)] = values[min(id.x, values_length - 1u)];
  }
  uint2 loop_bound = (uint2)(4294967295u);
  for (uint width = 32u; width > 0u; width /= 2u) {
    const uint2 tmp = loop_bound;
    if (all(tmp == 0u)) {
      break;
    }
    loop_bound = tmp - (uint2)(1u, (uint)(tmp.x == 0u));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < width) {
      const uint tmp_1 = min(lane, 63u);
      partial[tmp_1] = as_int(as_uint(partial[tmp_1]) + as_uint(partial[min(lane + width, 63u)]));
    }
  }
  if (lane == 0u) {
    sums[min(group.x, sums_length - 1u)] = partial[0];
  }
}
