
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void arithmetic(global const half4* x, half scale, global half* out) {
  const half4 v = *x;
  half sum = v.x + v.y;
  out[0] = sum - v.x;
  out[1] = v.x + v.z;
  out[2] = v.x * v.x;
  out[3] = ((half16)(v, v, v, v) * scale).sf;
  out[4] = sqrt(v.z);
  out[5] = exp(v.z);
  out[6] = convert_half_rtp(convert_int(v.x) + 1);
  out[7] = isless(v, (half4)0).w;
}
kernel void texels(read_only image2d_t from, write_only image2d_t to) {
  const char linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  write_imageh(to, (int2)(0), read_imageh(from, linear, (float2)(1.0f, 0.5f)));
}
