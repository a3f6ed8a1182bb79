// No size of sub-group divides these rows, and yet only the last sub-group may be partly filled.
//@ options -cl-std=CL2.0
//@ requires subgroups

//@ run global=6,10,3 local=3,5,3
//@ arg right = zeros:180
//@ arg ids = zeros:3
//@ expect right = 63*180
//@ expect ids = 450, 810, 180
kernel void rows(global int* right, global uint* ids) {
  const uint full = get_max_sub_group_size(), count = (45 + full - 1) / full;
  const uint size = get_sub_group_size(), id = get_sub_group_id();
  int checks = sub_group_reduce_add(1u) == size;
  checks |= (size == (id + 1 < count ? full : 45 - id * full)) << 1;
  checks |= (get_num_sub_groups() == count && id < count) << 2;
  checks |= (get_enqueued_num_sub_groups() == count) << 3;
  checks |= (sub_group_broadcast(get_sub_group_local_id(), size - 1) == size - 1) << 4;
  const uint index = get_local_id(0) + 3 * (get_local_id(1) + 5 * get_local_id(2));
  checks |= (index == get_local_linear_id() && get_local_size(1) == 5) << 5;
  right[get_global_linear_id()] = checks;
  for (int d = 0; d < 3; ++d) atomic_add(&ids[d], (uint)get_global_id(d));
}
