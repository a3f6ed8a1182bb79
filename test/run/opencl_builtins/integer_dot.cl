// As signed bytes, a is (-1, -128, 3, 127) and b is (-2, -128, 5, 127). The extension works in
// OpenCL C 1.2 too, and enabling it gives no warning.
//@ options -Werror
//@ run
//@ arg a = 255, 128, 3, 127
//@ arg b = 254, 128, 5, 127
//@ arg out = zeros:14
//@ expect out = 97298, 32530, -750, -494,  97298, 32530, -750, -494,
//@   0xffffffff, 0x7fffffff, 0x80000000, -394,  97299, 0x7fffffff
#pragma OPENCL EXTENSION cl_khr_integer_dot_product : enable

kernel void k(uchar4 a, uchar4 b, global int* out) {
  const char4 signed_a = as_char4(a), signed_b = as_char4(b);
  const uint word_a = as_uint(a), word_b = as_uint(b);
  out[0] = dot(a, b);
  out[1] = dot(signed_a, signed_b);
  out[2] = dot(a, signed_b);
  out[3] = dot(signed_a, b);
  out[4] = dot_4x8packed_uu_uint(word_a, word_b);
  out[5] = dot_4x8packed_ss_int(word_a, word_b);
  out[6] = dot_4x8packed_us_int(word_a, word_b);
  out[7] = dot_4x8packed_su_int(word_a, word_b);
  out[8] = dot_acc_sat(a, b, UINT_MAX - 5);
  out[9] = dot_acc_sat(signed_a, signed_b, INT_MAX - 5);
  out[10] = dot_acc_sat(a, signed_b, INT_MIN + 5);
  out[11] = dot_acc_sat_4x8packed_su_int(word_a, word_b, 100);
  out[12] = dot_acc_sat_4x8packed_uu_uint(word_a, word_b, 1);
  out[13] = dot_acc_sat_4x8packed_ss_int(word_a, word_b, INT_MAX);
}
