// Metal's compiler assumes that buffer arguments do not overlap.
//@ run same_type
//@ arg a = 0, 0
//@ arg b = same:a
//@ expect a = 9, 9
kernel void same_type(global int* a, global int* b) {
  a[0] = 4;
  b[0] = 9;
  a[1] = a[0];
}

//@ run two_types
//@ arg bits = 0, 0
//@ arg number = same:bits
//@ expect bits = 0x3f800000, 0x3f800000
kernel void two_types(global int* bits, global float* number) {
  bits[0] = 4;
  number[0] = 1;
  bits[1] = bits[0];
}

//@ run spread
//@ arg to = 7, 0*15
//@ arg from = same:to
//@ expect to = 7..22
kernel void spread(global int* to, global const int* from) {
  for (int i = 0; i < 15; i++) to[i + 1] = from[i] + 1;
}
