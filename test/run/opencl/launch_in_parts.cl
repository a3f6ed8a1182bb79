// A launch that is not split is its own only part. The driver's tests run those that are split.
//@ options -cl-std=CL3.0 -cl-launch-in-parts
//@ run global=4,3 local=2,3 offset=10,20
//@ arg out = zeros:8
//@ expect out = 13, 22, 4, 3, 2, 1, 2, 1
size_t groups(uint dimension) { return get_num_groups(dimension); }

kernel void k(global uint* out) {
  if (get_global_linear_id() != 11) return;
  for (uint dimension = 0; dimension < 2; ++dimension) {
    out[dimension] = get_global_id(dimension);
    out[2 + dimension] = get_global_size(dimension);
    out[4 + dimension] = groups(dimension);
  }
  out[6] = get_enqueued_local_size(0);
  out[7] = get_group_id(0);
}
