// OpenCL C 3.0's atomics.
//@ options -cl-std=CL3.0 --msl-version 3.2

//@ run global=8 local=4
//@ arg counters = 0, 100, 7, 0
//@ arg real = 0.5
//@ expect counters = 28, 108, 7, 2
//@ expect real = 2.5
kernel void combine(global atomic_int* counters, global atomic_float* real) {
  local atomic_int first;
  if (get_local_linear_id() == 0) atomic_init(&first, 0);
  work_group_barrier(CLK_LOCAL_MEM_FENCE);

  atomic_fetch_add_explicit(&counters[0], (int)get_global_linear_id(), memory_order_relaxed);
  int seen = 0;
  while (!atomic_compare_exchange_weak(&counters[1], &seen, seen + 1)) {
  }
  atomic_fetch_max(&counters[2], -1);
  if (atomic_exchange(&first, 1) == 0) atomic_fetch_add(&counters[3], 1);
  atomic_store(real, 2.5f);
}
