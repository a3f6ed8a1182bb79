// A float that becomes a half is rounded, even if it is widened again at once. The halves next to
// 1.0003 are 1 and 1.00098.
//@ requires fp16
//@ options --workarounds +half_round_trips,-subnormal_halves
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

//@ run
//@ arg in = 1.0003, 2049, -0.0, 1e6
//@ arg bits = zeros:1
//@ arg out = zeros:8
//@ expect out = 1, 2048, 0x80000000, inf,  1, 1, 2048, 2.5
kernel void round_trips(global const float4* in, global half* bits, global float* out) {
  const float4 x = *in;
  vstore4(convert_float4(convert_half4(x)), 0, out);
  out[4] = (half)x.s0;
  ushort kept;
  vstore_half(x.s0, 0, (half*)&kept);
  const float from_private = vload_half(0, (half*)&kept);
  vstore_half(x.s1, 0, bits);
  const float from_global = vload_half(0, bits);
  out[5] = from_private;
  out[6] = from_global;
  out[7] = (half)x.s0 + 1.5f;
}
