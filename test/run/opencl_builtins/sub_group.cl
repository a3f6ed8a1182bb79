//@ options -cl-std=CL2.0
//@ requires subgroups

// Four work-items fit in one sub-group on every device.
//@ run global=4 local=4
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
