kernel void k(image2d_t a, image2d_t b, sampler_t s, global float4* o) {
  *o = read_imagef(o->x > 0 ? a : b, s, (float2)0);
}
//////
