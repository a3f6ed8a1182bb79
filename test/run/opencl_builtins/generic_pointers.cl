// OpenCL C 3.0: generic pointers that meet atomics and builtins, and collective functions.
//@ options -cl-std=CL3.0

typedef struct Link {
  struct Link* next;
  int* counter;
} Link;

float split(float x, float* whole, int* exponent) { return fract(x, whole) + frexp(x, exponent); }

// Work-item 0 picks global memory, 1 local and 2 private.
//@ run merged global=3 local=3
//@ arg data = 10..17
//@ arg out = zeros:18
//@ expect out = 11, 1, 24, 3, 1, 0,  21, 2, 44, 3, 1, 1,  31, 4, 64, 3, 1, 2
//@ expect data = 10, 11, 12, 24, 3, 0x40c00000, 16, 17
kernel void merged(global int* data, global int* out) {
  local int shared[8];
  int own[8];
  const int id = get_local_id(0);
  for (int i = 0; i < 8; ++i) {
    own[i] = 30 + i;
    if (id == 1) shared[i] = 20 + i;
  }
  int* choices[] = {data, shared, own};
  Link last = {0, choices[id]}, first = {&last, 0};
  int* chosen = 0;
  for (Link* link = &first; link; link = link->next) chosen = link->counter;

  out += 6 * id;
  out[0] = vload2(0, chosen).y;
  out[1] = !!to_global(chosen) + 2 * !!to_local(chosen) + 4 * !!to_private(chosen);
  ((short*)chosen)[6] = 2 * chosen[2];
  out[2] = chosen[3];
  const float fractions = split(6.25f, (float*)chosen + 5, chosen + 4);
  out[3] = chosen[4];
  out[4] = fractions == 1.03125f && get_fence(data) == CLK_GLOBAL_MEM_FENCE;
  out[5] = (chosen == shared) + 2 * (chosen + 1 == &own[1]);
}

void count(volatile atomic_uint* counter, atomic_flag* flag, atomic_int* winners) {
  atomic_fetch_add_explicit(counter, 2, memory_order_acq_rel, memory_scope_device);
  uint seen = atomic_load_explicit(counter, memory_order_acquire);
  while (!atomic_compare_exchange_strong_explicit(counter, &seen, seen + 1, memory_order_seq_cst,
                                                  memory_order_relaxed)) {
  }
  if (!atomic_flag_test_and_set(flag)) atomic_fetch_sub(winners, 1);
}

// Odd work-items count in global memory, and even ones in local memory.
//@ run atomics global=12 local=6
//@ arg state = zeros:5
//@ expect state = 18, 1, -3, 9, 9
kernel void atomics(global int* state) {
  local atomic_uint counter;
  local atomic_flag flag;
  const bool odd = get_local_id(0) & 1;
  if (get_local_id(0) == 0) {
    atomic_init(&counter, 0);
    atomic_flag_clear_explicit(&flag, memory_order_release, memory_scope_work_group);
  }
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
  count(odd ? (atomic_uint*)state : (atomic_uint*)&counter,
        odd ? (atomic_flag*)state + 1 : (atomic_flag*)&flag, (atomic_int*)state + 2);
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  state[3 + get_group_id(0)] = atomic_load(&counter);
}

// Two groups of 2 by 1 by 2, which call the functions again and again in a loop.
//@ run collectives global=2,1,4 local=2,1,2 offset=1,2,3
//@ arg out = zeros:8
//@ expect out = 6, 0, 3, 4294967295,  6, 0, 3, 0,  6, 4, 3, 0,  6, 12, 3, 0,
//@              22, 0, 7, 4294967295,  22, 16, 7, 4,  22, 36, 7, 4,  22, 60, 7, 4
kernel void collectives(global uint4* out) {
  const size_t id = get_global_linear_id();
  uint4 result = 0;
  result.x = work_group_reduce_add(id << 32) >> 32;
  for (int round = 0; round < 4; ++round) result.y += work_group_scan_exclusive_add((float)id);
  result.z = work_group_broadcast(id, 1, 0, get_enqueued_local_size(2) - 1);
  result.w = work_group_scan_exclusive_min((uint)id);
  out[id] = result;
}

// The pointers that work-items share are in local memory themselves. The last one is private.
//@ run shared_pointers global=2 local=2
//@ arg out = 5, 0, 0
//@ expect out = 7, 2, 13
kernel void shared_pointers(global int* out) {
  local int count;
  local int* local where;
  int own = 9;
  if (get_local_id(0) == 0) count = 0, where = &count;
  barrier(CLK_LOCAL_MEM_FENCE);
  int* counters[] = {out, where, &own};
  for (int i = 0; i < 3; ++i) atomic_fetch_add((atomic_int*)counters[i], 1);
  int expected = 10;
  atomic_compare_exchange_strong((atomic_int*)(int*)&own, &expected, 13);
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore2((int2)(count, own), 0, out + 1);
}
