// Scalar operators. Operands come from a buffer, so that nothing is folded.

//@ run integers
//@ arg in = -7, 2, 33, 200
//@ arg out = zeros:18
//@ expect out = -3, -1, 4, -4, 2147483644, 400, -56, 144, -128, 1, 0, 1, 2, 9, 13, 1, 1, 8
kernel void integers(global const int* in, global int* out) {
  const int negative = in[0], two = in[1], big = in[2];
  *out++ = negative / two;
  *out++ = negative % two;
  *out++ = two << big;  // The count is taken modulo 32.
  *out++ = negative >> big;
  *out++ = (uint)negative >> big;
  uchar byte = in[3];
  *out++ = byte << 1;  // Promoted first.
  *out++ = (char)byte;
  byte += byte;
  *out++ = byte;
  char top = 125 + two;
  *out++ = ++top;
  *out++ = negative < two;
  *out++ = negative < (uint)two;
  bool flag = big - 1;
  flag++;
  *out++ = flag;
  *out++ = two ?: big;
  int count = 5;
  *out++ = (count++, count += 3);
  count *= 1.5f;
  *out++ = count;
  *out++ = count == 13 || ++count;
  *out++ = !(count != 13 && ++count);
  *out++ = sizeof(out);
}

constant float kSpecial[] = {-INFINITY, NAN};

//@ run floats
//@ arg in = 1.5, -2.75, nan
//@ arg out = zeros:10
//@ expect out = -2.625, 5.625, -5.625, -2, 0x80000000, 1, 0, 2.5, -inf, nan
kernel void floats(global const float* in, global float* out) {
  float a = in[0];
  const float b = in[1];
  *out++ = a * b + a;
  *out++ = a - a * b;
  *out++ = a * b - a;
  *out++ = (int)b;
  *out++ = -(a - 1.5f);
  *out++ = (bool)in[2];
  *out++ = in[2] == in[2];
  *out++ = ++a;
  *out++ = -INFINITY;
  *out++ = kSpecial[(int)in[0]];
}

//@ run work_items global=4,2 local=2,1 offset=10,20
//@ arg dimension = 1
//@ arg out = zeros:9
//@ expect out = 2, 21, 4, 2, 1, 20, 0, 1, 1
kernel void work_items(uint dimension, global uint* out) {
  if (get_global_id(0) != 13 || get_global_id(1) != 21) return;
  *out++ = get_work_dim();
  *out++ = get_global_id(dimension);
  *out++ = get_global_size(0);
  *out++ = get_num_groups(dimension);
  *out++ = get_group_id(0);
  *out++ = get_global_offset(dimension);
  *out++ = get_local_id(dimension + 2);
  *out++ = get_local_size(dimension + 2);
  *out++ = get_global_size(3);
}

kernel void count(global int* counters) {
  atomic_inc(&counters[0]);
  atomic_max(&counters[1], (int)get_global_id(0));
  atomic_cmpxchg(&counters[2], 5, 6);
}

//@ run calls_a_kernel global=8
//@ arg counters = 0, -1, 5
//@ expect counters = 16, 7, 6
kernel __attribute__((reqd_work_group_size(4, 1, 1))) void calls_a_kernel(global int* counters) {
  count(counters);
  count(counters);
}

constant union {
  float real;
  uint bits;
} kPayloads[] = {{.bits = 0xffffffff}, {.bits = 0x7fc01234}};

//@ run payloads
//@ arg out = 0, 1
//@ expect out = 0xffffffff, 0x7fc01234
kernel void payloads(global uint* out) {
  for (int i = 0; i < 2; i++) out[i] = kPayloads[out[i]].bits;
}
