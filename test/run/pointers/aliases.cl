// One buffer, given as two arguments.

//@ run aliases
//@ arg a = 1, 2
//@ arg b = same:a
//@ arg out = zeros:3
//@ expect out = 1, 7, 1
kernel void aliases(global int* a, global const int* b, global int* out) {
  out[0] = a == b;
  int before = b[0];
  a[0] = 6;
  out[1] = before + b[0];
  out[2] = a + 1 - b;
}
