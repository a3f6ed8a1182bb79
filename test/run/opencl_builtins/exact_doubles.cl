// With no option, doubles are divided with correct rounding, and keep their subnormals. The second
// launch of each kernel uses the library's code on every Vulkan device.
//@ requires fp64

//@ run quotients global=6
//@ arg a = 49, 1, 10, 0x1p-1070, 1e308, 2
//@ arg b = 49, 3, 0.1, 3, 1e-308, 0x1p1023
//@ expect a = 1, 0x1.5555555555555p-2, 100, 0x5p-1074, inf, 0x1p-1022
//@ expect b = 7, 0x1.bb67ae8584caap0, 0x1.43d136248490fp-2, _, _, 0x1.6a09e667f3bcdp511
//@ run quotients global=6
//@ options --workarounds +double_division
//@ arg a = 49, 1, 10, 0x1p-1070, 1e308, 2
//@ arg b = 49, 3, 0.1, 3, 1e-308, 0x1p1023
//@ expect a = 1, 0x1.5555555555555p-2, 100, 0x5p-1074, inf, 0x1p-1022
//@ expect b = 7, 0x1.bb67ae8584caap0, 0x1.43d136248490fp-2, _, _, 0x1.6a09e667f3bcdp511
kernel void quotients(global double* a, global double* b) {
  const size_t i = get_global_id(0);
  a[i] /= b[i];
  b[i] = sqrt(b[i]);
}

//@ run small
//@ arg x = 0x1p-1000, 0x1p-60, 0*5
//@ expect x = _, _, 0x1p-1060, 0x1p-1059, 0x1p-1062, 0x1p530, 1
//@ run small
//@ options --workarounds +double_division,+subnormal_doubles
//@ arg x = 0x1p-1000, 0x1p-60, 0*5
//@ expect x = _, _, 0x1p-1060, 0x1p-1059, 0x1p-1062, 0x1p530, 1
kernel void small(global double* x) {
  const double product = x[0] * x[1];
  x[2] = product;
  x[3] = product + product;
  x[4] = product / 4;
  x[5] = rsqrt(product);
  x[6] = product > 0;
}
