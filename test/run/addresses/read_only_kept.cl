// A pointer that an earlier launch left in memory may point into an argument that looks read-only.
//@ requires addresses
//@ options --pointers addresses -cl-disjoint-buffers

//@ run keep
//@ arg data = 1
//@ arg slot = 0
kernel void keep(global int* data, global ulong* slot) { *slot = (ulong)data; }

//@ run follow
//@ arg data = previous
//@ arg slot = previous
//@ arg n = 4
//@ arg out = 0
//@ expect out = 30
kernel void follow(global const int* data, global const ulong* slot, int n, global int* out) {
  int sum = 0;
  for (int i = 0; i < n; ++i) {
    *(global int*)*slot *= 2;
    sum += *data;
  }
  *out = sum;
}
