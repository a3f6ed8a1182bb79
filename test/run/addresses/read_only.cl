// A driver may keep what it loads from read-only memory in a register. Each kernel here writes memory
// that could be mistaken for read-only, and then loads it again.
//@ requires addresses
//@ options --pointers addresses -cl-disjoint-buffers

//@ run accumulate
//@ arg in = 1..8
//@ arg sum = 100
//@ arg n = 8
//@ expect sum = 136

// The same kernel, with buffers that overlap. Every eighth trip now doubles the sum.
//@ run accumulate
//@ arg in = 1..8
//@ arg sum = same:in
//@ arg n = 32
//@ expect in = 541, 2..8
kernel void accumulate(global const int* in, global int* sum, int n) {
  for (int i = 0; i < n; ++i) *sum += in[i % 8];
}

void bump(global const int* p) { ++*(global int*)p; }
global const int* either(global const int* a, global const int* b, int i) { return i & 1 ? a : b; }

//@ run written_indirectly
//@ arg a = 10
//@ arg b = 20
//@ arg n = 4
//@ arg out = 0
//@ expect out = 130
kernel void written_indirectly(global const int* a, global const int* b, int n, global int* out) {
  int sum = 0;
  for (int i = 0; i < n; ++i) {
    bump(either(a, b, i));
    sum += *a + *b;
  }
  *out = sum;
}
