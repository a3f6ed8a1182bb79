// A channel that an image lacks reads as 0, except for alpha, which reads as 1.
//@ requires images

//@ run
//@ arg red = texture:1x1:r32uint:7
//@ arg line = texture:1:r16sint:-7
//@ arg all = texture:1x1:rgba8uint:1,2,3,0
//@ arg out = zeros:4
//@ expect out = 7, 0, 0, 1,  7, 0, 0, 1,  -7, 0, 0, 1,  1, 2, 3, 0
kernel void read_texels(read_only image2d_t red, read_only image1d_buffer_t line,
                        read_only image2d_t all, global int4* out) {
  const sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  out[0] = as_int4(read_imageui(red, (int2)(0)));
  out[1] = as_int4(read_imageui(red, nearest, (float2)(5)));
  out[2] = read_imagei(line, 0);
  out[3] = as_int4(read_imageui(all, (int2)(0)));
}
