// Correct programs that look like faults.
//@ options --sanitize

// Neighbours write bytes of one word, and pointers pass outside their object without being used.
//@ run bytes global=4
//@ arg out = 0*4
//@ expect out = 3, 3, 3, 3
kernel void bytes(global uchar* out) {
  uchar digits[3];
  uchar* end = &digits[3];
  for (uchar* p = digits; p != end; p++) *p = 1;
  global uchar* one_based = out - 1;
  one_based[get_global_id(0) + 1] = digits[0] + digits[1] + digits[2];
}

// Memory is written through pointers that the checks cannot follow, or copied while half written.
//@ run hidden_writes global=2 local=2
//@ arg out = 0, 0
//@ expect out = 14, 13
typedef struct {
  int* own;
  local int* shared;
  int unused;
} Context;
kernel void hidden_writes(global int* out) {
  local int tile[2];
  int own;
  float4 half_set;
  half_set.xy = (float2)(1, 2);
  Context context;
  context.own = &own;
  context.shared = tile;
  Context copy = context;
  int i = get_local_id(0);
  *copy.own = 10;
  copy.shared[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = own + tile[1 - i] + half_set.x + half_set.y;
}

// Branches differ between work-items, or from one trip to the next, but no barrier is divergent.
//@ run reduce global=16 local=8
//@ arg data = 1..16
//@ arg sums = 0, 0
//@ arg tile = local:32
//@ expect sums = 36, 100
kernel void reduce(global const int* data, global int* sums, local int* tile) {
  int i = get_local_id(0);
  tile[i] = data[get_global_id(0)];
  for (int trip = 0; trip < 3; trip++) {
    if (trip == 2) barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int step = 4; step > 0; step /= 2) {
    if (i < step) tile[i] += tile[i + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i != 0) return;
  sums[get_group_id(0)] = tile[0];
}
