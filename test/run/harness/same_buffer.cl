//@ run
//@ arg a = 1, 0
//@ arg b = same:a
//@ expect b = 2, 1
kernel void aliases(global int* a, global int* b) {
  a[0] += 1;
  b[1] = a == b;
}
