// Every partial sum is exact, so the order of the work-items does not matter. `seen` shows that
// each addition returned a different old value.
//@ options -cl-std=CL3.0
//@ run global=64 local=32
//@ arg totals = 0, 100, 100, nan
//@ arg seen = zeros:64
//@ arg groups = zeros:2
//@ expect totals = 32, -1916, -10, 53
//@ expect seen = 1*64
//@ expect groups = 496, 1520
kernel void k(global atomic_float* totals, global int* seen, global float* groups) {
  local atomic_float sum;
  const float x = get_global_id(0);
  if (get_local_id(0) == 0) atomic_init(&sum, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&seen[(int)(2 * atomic_fetch_add(&totals[0], 0.5f))]);
  atomic_fetch_sub_explicit(&totals[1], x, memory_order_relaxed);
  atomic_fetch_min_explicit(&totals[2], x == 5 ? NAN : x - 10, memory_order_acq_rel,
                            memory_scope_all_devices);
  atomic_fetch_max(&totals[3], x - 10);
  atomic_fetch_add_explicit(&sum, x, memory_order_relaxed, memory_scope_work_group);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) groups[get_group_id(0)] = atomic_load(&sum);
}
