//@ options --sanitize
//@ requires images
//@ run global=3
//@ arg from = texture:4x1:rgba8unorm
//@ arg to = texture:2x1:rgba8unorm
kernel void copy(read_only image2d_t from, write_only image2d_t to) {
  int2 at = (int2)(get_global_id(0), 0);
  float4 color = read_imagef(from, at);
  write_imagef(to, at, color);  //@ fault texel (2, 0) is out of range: the texture's size is (2, 1)
}
