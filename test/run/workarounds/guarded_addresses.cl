// No address is touched in a branch that nobody takes, or after the last trip of a loop.
//@ options --pointers addresses -cl-std=CL2.0

//@ run optional
//@ arg bias = null
//@ arg out = 1, 2
//@ expect out = 1, 2
kernel void optional(global int* bias, global int* out) {
  if (bias) out[0] += *bias;
  out[1] += bias ? bias[1] : 0;
  if (bias) *bias = 7;
  if (bias) atomic_inc(bias);
}

// A driver knows the local id here.
//@ run alone
//@ arg bias = null
//@ arg out = 1
//@ expect out = 1
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void alone(global const int4* bias,
                                                                 global int* out) {
  if (!bias) return;
  *out += bias->z;
}

//@ run list
//@ arg pool = zeros:4
//@ arg out = 4
//@ expect out = 60
typedef struct Node {
  global struct Node* next;
  long value;
} Node;

kernel void list(global Node* pool, global int* out) {
  const int count = *out;
  for (int n = 0; n < count; ++n) pool[n] = (Node){n ? &pool[n - 1] : 0, 10 * n};
  int sum = 0;
  for (global Node* node = &pool[count - 1]; node; node = node->next) sum += node->value;
  *out = sum;
}

//@ run private_or_global
//@ arg in = 5, 6, 7
//@ arg out = 3
//@ expect out = 6
kernel void private_or_global(global int* in, global int* out) {
  int own[3] = {1, 2, 3};
  const int count = *out;
  const int* chosen = count == 3 ? (int*)own : (int*)in;
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += chosen[i];
  *out = sum;
}
