// 64-bit atomics work on local memory that is also used as other types, as a double always is.
//@ options -cl-std=CL3.0
//@ requires fp64 int64_atomics

//@ run argument global=16 local=16
//@ arg out = zeros:3
//@ arg totals = local:24
//@ expect out = 0x1.000000001p0, -15, 2.5
kernel void argument(global double* out, local atomic_double* totals) {
  const int id = get_local_id(0);
  if (id < 3) atomic_init(&totals[id], 1.0);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_add(&totals[0], 0x1p-40);
  atomic_fetch_min(&totals[1], -(double)id);
  double expected = 1;
  atomic_compare_exchange_strong(&totals[2], &expected, 2.5);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < 3) out[id] = atomic_load(&totals[id]);
}

typedef struct {
  atomic_double sum;
  atomic_long least;
  atomic_uint count;
  atomic_int lowest;
  atomic_int first;
  atomic_int swapped;
  uchar bytes[16];
  float weight;
  double scale;
} Mixed;

// Each narrow member shares 64 bits with a neighbor that is being changed too.
//@ run members global=16 local=16
//@ arg out = zeros:9
//@ expect out = 120, -64424509440, 15, -12, -1, -7, 3720, 3, 5
kernel void members(global long* out) {
  local Mixed m;
  const int id = get_local_id(0);
  if (id == 0) {
    atomic_init(&m.sum, 0.0);
    atomic_init(&m.least, 1);
    atomic_init(&m.count, UINT_MAX);
    atomic_init(&m.lowest, 1);
    atomic_init(&m.first, 0);
    m.weight = 3;
    m.scale = 5;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_add(&m.sum, (double)id);
  atomic_fetch_min(&m.least, -((long)id << 32));
  atomic_fetch_add(&m.count, 1);
  atomic_fetch_min(&m.lowest, 3 - id);
  int expected = 0;
  if (!atomic_compare_exchange_strong(&m.first, &expected, -1)) atomic_exchange(&m.swapped, -7);
  m.bytes[id] = 240 - id;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id != 0) return;
  out[0] = atomic_load(&m.sum);
  out[1] = atomic_load(&m.least);
  out[2] = atomic_load(&m.count);
  out[3] = atomic_load(&m.lowest);
  out[4] = atomic_load(&m.first);
  out[5] = atomic_load(&m.swapped);
  for (int i = 0; i < 16; ++i) out[6] += m.bytes[i];
  out[7] = m.weight;
  out[8] = m.scale;
}
