//@ requires images

//@ run addressing
//@ arg image = texture:2x2:rgba32float:1*4, 2*4, 3*4, 4*4
//@ arg out = zeros:9
//@ expect out = 2, 4, 0, 2, 1, 2.5, 1.5, 0.5, 22
kernel void addressing(read_only image2d_t image, global float* out) {
  const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  const sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
  const sampler_t mirror =
      CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
  const sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
  const sampler_t fading = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
  out[0] = read_imagef(image, (int2)(1, 0)).x;
  out[1] = read_imagef(image, edge, (int2)(5, 9)).x;
  out[2] = read_imagef(image, border, (int2)(0, -1)).x;
  out[3] = read_imagef(image, repeat, (float2)(-0.25f, 1.25f)).x;
  out[4] = read_imagef(image, mirror, (float2)(-0.25f, 1.75f)).x;
  out[5] = read_imagef(image, smooth, (float2)(0.5f, 0.5f)).x;
  out[6] = read_imagef(image, smooth, (float2)(0.0f, 0.25f)).x;
  out[7] = read_imagef(image, fading, (float2)(0.0f, 0.5f)).x;
  out[8] = get_image_dim(image).x * 10 + get_image_height(image);
}

// Clang takes an integer variable of any type for a sampler.
//@ run integer_samplers
//@ arg image = texture:2x2:rgba32float:1*4, 2*4, 3*4, 4*4
//@ arg out = zeros:4
//@ expect out = 4, 0, 0.5, 1
constant int kBorder = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

float above(read_only image2d_t image, sampler_t sampler) {
  return read_imagef(image, sampler, (int2)(0, -1)).x;
}

kernel void integer_samplers(read_only image2d_t image, global float* out) {
  const char edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  const long fading = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
  out[0] = read_imagef(image, edge, (int2)(5, 9)).x;
  out[1] = above(image, kBorder);
  out[2] = read_imagef(image, fading, (float2)(0.0f, 0.5f)).x;
  out[3] = above(image, edge);
}

//@ run layers global=2
//@ arg from = texture:1x1x2:rgba32uint:1..8
//@ arg to = texture:2x1:rgba32uint
//@ expect to = 3..10
kernel void layers(read_only image2d_array_t from, write_only image2d_t to) {
  const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  const int x = get_global_id(0);
  const uint4 color = read_imageui(from, edge, (float4)(0, 0, 7.0f * x, 0));
  write_imageui(to, (int2)(x, 0), color + (uint)get_image_array_size(from));
}
