// Orders and scopes that reach across work-groups.
//@ options -cl-std=CL3.0

// The last work-group to arrive sees what all the others released.
//@ run last_one_sums global=256 local=4
//@ arg parts = zeros:256
//@ arg arrived = 0
//@ arg total = 0
//@ expect total = 32896
kernel void last_one_sums(global int* parts, global atomic_int* arrived, global int* total) {
  parts[get_global_id(0)] = get_global_id(0) + 1;
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  if (get_local_id(0) != 0) return;
  const int before = atomic_fetch_add_explicit(arrived, 1, memory_order_acq_rel, memory_scope_device);
  if (before != get_num_groups(0) - 1) return;
  for (size_t i = 0; i < get_global_size(0); ++i) *total += parts[i];
}

// Two work-groups each set their own flag and then read the other's. In a single order of those four
// accesses, at least one sees the other's store. The second to finish a round checks that.
//@ run one_sees_the_other global=2 local=1
//@ arg rounds = zeros:6000
//@ arg outcomes = 0, 0
//@ expect outcomes = 0, 2000
kernel void one_sees_the_other(global atomic_int* rounds, global atomic_int* outcomes) {
  const size_t self = get_group_id(0);
  for (global atomic_int* round = rounds; round < rounds + 6000; round += 3) {
    atomic_store(&round[self], 1);
    const int seen = atomic_load(&round[1 - self]);
    const int other = atomic_exchange(&round[2], seen + 1);
    if (other != 0) atomic_fetch_add(&outcomes[seen == 1 || other == 2], 1);
  }
}
