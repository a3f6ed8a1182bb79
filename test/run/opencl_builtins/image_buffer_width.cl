//@ requires images

//@ run
//@ arg from = texture:3:r32float
//@ arg to = texture:5:r32float
//@ arg out = 0
//@ expect out = 35
kernel void widths(read_only image1d_buffer_t from, write_only image1d_buffer_t to, global int* out) {
  *out = get_image_width(from) * 10 + get_image_width(to);
}
