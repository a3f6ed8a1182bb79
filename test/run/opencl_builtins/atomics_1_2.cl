// OpenCL C 1.2's atomics and fences. The expected values are the untranslated kernels' on PoCL.

typedef struct {
  char tag;
  int least, most;
  uint bits[3], unsigned_most;
  int count;
} Tally;

#define TALLY(tally, x)                             \
  atomic_min(&(tally)->least, x);                   \
  atom_max(&(tally)->most, x);                      \
  atomic_or(&(tally)->bits[0], 1u << (x));          \
  atomic_xor(&(tally)->bits[1], (x) * 77);          \
  atomic_and(&(tally)->bits[2], ~(1u << (x) / 2));  \
  atomic_max(&(tally)->unsigned_most, (uint)(x));   \
  atomic_sub(&(tally)->count, atomic_dec(&(tally)->count) * 0 + (x))

//@ run tallies global=32 local=16
//@ arg words = 0, 0, 0, 0, 0, -1, 0, 0
//@ arg groups = zeros:16
//@ arg real = 1.5, 0
//@ expect words = 0, -9, 22, -1, -1888, 268431360, -1, -240
//@ expect groups = 0, -9, 6, -8388481, -720, 268435440, -1, 8, 0, 0, 22, 8388480, 1424, -4089, 22,
//@     -248
//@ expect real = 2.5, 1.5
kernel void tallies(global int* words, global int* groups, global float* real) {
  local Tally shared;
  const int x = get_global_id(0) - 9;
  if (get_local_id(0) == 0) shared = (Tally){.bits[2] = ~0u};
  barrier(CLK_LOCAL_MEM_FENCE);
  TALLY((global Tally*)words, x);
  TALLY(&shared, x);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) - 1 < 7) groups[get_group_id(0) * 8 + get_local_id(0)] = ((local int*)&shared)[get_local_id(0)];
  if (x == 0) real[1] = atomic_xchg(real, 2.5f);
}

// The last group to finish sees what all the others wrote.
//@ run last_group global=64 local=8
//@ arg parts = zeros:8
//@ arg state = 0, 0
//@ expect state = 8, 140
kernel void last_group(volatile global int* parts, global int* state) {
  if (get_local_id(0) != 0) return;
  parts[get_group_id(0)] = get_group_id(0) * get_group_id(0);
  write_mem_fence(CLK_GLOBAL_MEM_FENCE);
  if (atomic_inc(state) != get_num_groups(0) - 1) return;
  read_mem_fence(CLK_GLOBAL_MEM_FENCE);
  for (int i = 0; i < get_num_groups(0); ++i) state[1] += parts[i];
}

// Copies of narrow and of three-lane elements, which take the room of four.
//@ run copies global=3 local=3
//@ arg in = 1..40
//@ arg out = zeros:16
//@ arg scratch = local:32
//@ expect out = 0, 2, 5, 8, 11, 14, 33, 34, 0, 0, 35, 36, 0, 0, 37, 38
kernel void copies(global const char* in, global char* out, local short3* scratch) {
  local char bytes[5];
  event_t events[2];
  events[0] = async_work_group_strided_copy(bytes, in + 1, 5, 3, 0);
  events[1] = async_work_group_copy(scratch, (global const short3*)in + 1, 4, 0);
  wait_group_events(2, events);
  event_t last = async_work_group_copy(out + 1, bytes, 5, 0);
  last = async_work_group_strided_copy((global char2*)out + 3, (local char2*)scratch + 12, 3, 2, last);
  wait_group_events(1, &last);
}
