// Images and samplers as kernel arguments. The second texel is read at its centre, in texels.
//
//@ requires images
//@ run
//@ arg source = texture:2x1:rgba32float:1..8
//@ arg sampler = sampler:nearest,unnormalized
//@ arg target = texture:1x1:rgba8uint
//@ expect target = 5..8
kernel void copy(read_only image2d_t source, sampler_t sampler, write_only image2d_t target) {
  float4 texel = read_imagef(source, sampler, (float2)(1.5f, 0.5f));
  write_imageui(target, (int2)(0, 0), convert_uint4(texel));
}
