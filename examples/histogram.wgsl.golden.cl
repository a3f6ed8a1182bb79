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
kernel void histogram(const global uint* samples, global uint* bins, uint samples_size) {
  local uint counts[8];
  const uint samples_length = samples_size / 4u;
  for (uint i = rf_local_index(); i < 8u; i += 64u) {
    atomic_xchg(&counts[i], 0u);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint3 id = rf_global_id();
  const uint lane = rf_local_index();
  if (id.x < samples_length) {
    atomic_add(&counts[min(samples[min(id.x, samples_length - 1u)] / 32u, 7u)], 1u);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lane < 8u) {
    atomic_add(&bins[min(lane, 7u)], atomic_or(&counts[min(lane, 7u)], 0u));
  }
}
