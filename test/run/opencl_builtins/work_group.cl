//@ options -cl-std=CL2.0

// More work-items than exchange their values at once.
//@ run sums global=150 local=150
//@ arg total = zeros:150
//@ arg before = zeros:150
//@ expect total = 11175*150
//@ expect before = 0..298:2
kernel void sums(global int* total, global float* before) {
  const int id = get_local_id(0);
  total[id] = work_group_reduce_add(id);
  before[id] = work_group_scan_exclusive_add(2.0f);
}

//@ run scans global=2,2 local=2,2
//@ arg x = 5, 7, -3, 9
//@ arg out = zeros:4
//@ expect out = 5, -2147483648, -3, 1,  5, 5, -3, 1,  -3, 7, -3, 1,  -3, 7, -3, 1
kernel void scans(global const int* x, global int4* out) {
  const int id = get_local_id(1) * 2 + get_local_id(0);
  out[id].x = work_group_scan_inclusive_min(x[id]);
  out[id].y = work_group_scan_exclusive_max(x[id]);
  out[id].z = work_group_broadcast(x[id], 0, 1);
  out[id].w = work_group_any(x[id] < 0) && !work_group_all(x[id] > 0);
}
