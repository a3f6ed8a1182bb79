// Images whose formats are known only at run time.
//@ requires images

constant sampler_t kBorder = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

float alpha_outside(read_only image2d_t image, sampler_t sampler) {
  return read_imagef(image, sampler, (float2)(0.0f, 0.5f)).w;
}

// The border is opaque in an image without alpha. Half of a linear sample at the edge is border.
//@ run formats
//@ arg red = texture:1x1:r32float:7
//@ arg color = texture:1x1:rgba8unorm:255*4
//@ arg counts = texture:1x1:r16uint:9
//@ arg linear = sampler:linear,border,unnormalized
//@ arg out = zeros:9
//@ expect out = 1, 0, 1, 0.5, 1, 1, 1, 1, 1
kernel void formats(read_only image2d_t red, read_only image2d_t color, write_only image2d_t counts,
                    sampler_t linear, global float* out) {
  out[0] = read_imagef(red, kBorder, (int2)(1, 0)).w;
  out[1] = read_imagef(color, kBorder, (int2)(1, 0)).w;
  out[2] = alpha_outside(red, linear);
  out[3] = alpha_outside(color, linear);
  out[4] = get_image_channel_order(red) == CLK_R;
  out[5] = get_image_channel_order(color) == CLK_RGBA;
  out[6] = get_image_channel_data_type(red) == CLK_FLOAT;
  out[7] = get_image_channel_data_type(color) == CLK_UNORM_INT8;
  out[8 + get_global_id(0)] = get_image_channel_data_type(counts) == CLK_UNSIGNED_INT16;
}

float4 read_any(read_only image1d_t image, int x) {
  switch (get_image_channel_data_type(image)) {
    case CLK_SIGNED_INT32:
      return convert_float4(read_imagei(image, kBorder, x));
    case CLK_UNSIGNED_INT8:
      return convert_float4(read_imageui(image, kBorder, x));
    default:
      return read_imagef(image, kBorder, x);
  }
}

// One piece of code reads and writes each kind of texel.
//@ run any_texel
//@ options -cl-image-format=a=rgba32sint -cl-image-format=b=rgba8uint -cl-image-format=c=r32float
//@ options -cl-image-format=sum=rgba32sint
//@ arg a = texture:1:rgba32sint:-5, 0, 0, 1
//@ arg b = texture:1:rgba8uint:1..4
//@ arg c = texture:1:r32float:10
//@ arg sum = texture:2:rgba32sint
//@ expect sum = 6, 2, 3, 6,  0, 0, 0, 1
kernel void any_texel(read_only image1d_t a, read_only image1d_t b, read_only image1d_t c,
                      write_only image1d_t sum) {
  for (int x = 0; x < get_image_width(sum); ++x) {
    const float4 texel = read_any(a, x) + read_any(b, x) + read_any(c, x);
    if (get_image_channel_data_type(sum) == CLK_FLOAT) {
      write_imagef(sum, x, texel);
    } else {
      write_imagei(sum, x, convert_int4(texel));
    }
  }
}

// Unnormalized coordinates. A layer is rounded to even and clamped, and never filtered.
//@ run volumes
//@ arg volume = texture:3x2x2:r32float:0..11
//@ arg planes = texture:2x1x3:r32float:0..50:10
//@ arg rows = texture:2x2:r32float:1, 2, 4, 8
//@ arg out = texture:2x2x2:r32float
//@ expect out = 11, 5, 2.25, 45, 20, 7, 322, 32
kernel void volumes(read_only image3d_t volume, read_only image2d_array_t planes,
                    read_only image1d_array_t rows, write_only image3d_t out) {
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
  const sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  const sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  const sampler_t fading = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
  const int4 size = get_image_dim(volume);
  const float results[] = {
      read_imagef(volume, nearest, (float4)(2.0f, 1.0f, 1.0f, 0)).x,
      read_imagef(volume, linear, (float4)(1.0f, 1.0f, 1.0f, 0)).x,
      read_imagef(volume, fading, (float4)(0.5f, 2.0f, 2.0f, 0)).x,
      read_imagef(planes, linear, (float4)(1.0f, 0.5f, 1.5f, 0)).x,
      read_imagef(planes, nearest, (int4)(-1, 0, 1, 0)).x,
      read_imagef(rows, linear, (float2)(1.25f, 9.0f)).x,
      size.x * 100 + size.y * 10 + size.z + size.w,
      get_image_array_size(planes) * 10 + get_image_array_size(rows),
  };
  for (int i = 0; i < 8; ++i) write_imagef(out, (int4)(i & 1, i >> 1 & 1, i >> 2, 0), results[i]);
}

//@ run buffers global=3
//@ arg from = texture:3:rgba8uint:1..12
//@ arg to = texture:3:r32float
//@ expect to = 12, 8, 4
kernel void buffers(read_only image1d_buffer_t from, write_only image1d_buffer_t to) {
  const int x = get_global_id(0);
  write_imagef(to, x, (float4)read_imageui(from, 2 - x).w);
}
