kernel void reduce(const global int* values, uint count, local int* partial, global int* sums) {
  const uint id = (uint)get_global_id(0);
  const uint lane = (uint)get_local_id(0);
  partial[lane] = id < count ? values[id] : 0;
  for (uint width = (uint)get_local_size(0) / 2u; width > 0u; width /= 2u) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < width) {
      partial[lane] += partial[lane + width];
    }
  }
  if (lane == 0u) {
    sums[(uint)get_group_id(0)] = *partial;
  }
}
