kernel void histogram(const global uchar* samples, uint count, global uint* bins) {
  local uint counts[8];
  const uint id = (uint)get_global_id(0);
  const uint lane = (uint)get_local_id(0);
  if (lane < 8u) {
    counts[lane] = 0u;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < count) {
    atomic_add(&counts[(int)samples[id] / 32], 1u);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lane < 8u) {
    atomic_add(bins + lane, counts[lane]);
  }
}
