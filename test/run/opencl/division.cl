// Dividing by zero, or the least integer by -1, gives some value. It must not trap, nor spoil the
// other lanes.

//@ run scalars
//@ arg in = -7, 0, -2147483648, -1, 2
//@ arg out = zeros:11
//@ expect out = _*8, -3, -1, 7
kernel void scalars(global const int* in, global int* out) {
  const int x = in[0], zero = in[1], least = in[2], minus_one = in[3], two = in[4];
  *out++ = x / zero;
  *out++ = x % zero;
  *out++ = (uint)x / zero + (uint)x % zero;
  *out++ = (long)x / zero;
  *out++ = (ulong)x % zero;
  *out++ = least / minus_one;
  *out++ = least % minus_one;
  *out++ = least / -1;
  *out++ = x / two;
  *out++ = x % two;
  *out++ = x / minus_one;
}

//@ run vectors
//@ arg in = 9, -9, -128, -128,  2, 0, -1, 3
//@ arg out = zeros:3
//@ expect out = 4, _, _, -42,  1, _, _, -2,  3, _, -32, 64
kernel void vectors(global const char4* in, global char4* out) {
  out[0] = in[0] / in[1];
  out[1] = in[0] % in[1];
  out[2] = in[0] / (char4)(3, 0, 4, -2);
}
