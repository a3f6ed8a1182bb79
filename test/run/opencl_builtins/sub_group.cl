//@ options -cl-std=CL2.0
//@ requires subgroups

// Four work-items fit in one sub-group on every device.
//@ run scans global=4 local=4
//@ arg x = 5, 7, -3, 9
//@ arg out = zeros:4
//@ expect out = 18, 0, 5, -3,  18, 5, 5, -3,  18, 12, -3, -3,  18, 9, -3, -3
kernel void scans(global const int* x, global int4* out) {
  const int id = get_local_id(0);
  out[id].x = sub_group_reduce_add((long)x[id] << 32) >> 32;
  out[id].y = sub_group_scan_exclusive_add(x[id]);
  out[id].z = sub_group_scan_inclusive_min(x[id]);
  out[id].w = sub_group_broadcast(x[id], sub_group_any(x[id] < 0) ? 2 : 0);
}

// The group is several sub-groups on any device, and its last is not full. Each result is checked
// against what the work-item's place in its sub-group implies.
//@ run partly_filled global=70 local=70
//@ arg right = zeros:70
//@ arg total = 0
//@ expect right = 63*70
//@ expect total = 70
kernel void partly_filled(global int* right, global uint* total) {
  const uint lane = get_sub_group_local_id(), size = get_sub_group_size();
  const uint full = get_max_sub_group_size(), count = get_num_sub_groups();
  if (lane == 0) atomic_add(total, size);
  int checks = sub_group_reduce_add(1u) == size;
  checks |= (count == (70 + full - 1) / full && get_sub_group_id() < count) << 1;
  checks |= (sub_group_scan_inclusive_add((float)lane) == lane * (lane + 1) / 2) << 2;
  checks |= (sub_group_scan_exclusive_max((long)lane) == (lane ? lane - 1L : LONG_MIN)) << 3;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  checks |= (sub_group_broadcast((ulong)lane << 40, size - 1) == (ulong)(size - 1) << 40) << 4;
  checks |= (sub_group_all(lane < size) && !sub_group_all(lane > 0)) << 5;
  right[get_local_id(0)] = checks;
}
