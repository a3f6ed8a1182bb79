// What a write stores depends on the image's format, which is known only at run time.
//@ requires images

// An integer is clamped to its channel's range.
//@ run unsigned_texels
//@ arg bytes = texture:1x1:rgba8uint
//@ arg shorts = texture:1x1:rgba16uint
//@ arg words = texture:1x1:rgba32uint
//@ arg color = 254, 257, 65537, 4294967295
//@ expect bytes = 254, 255, 255, 255
//@ expect shorts = 254, 257, 65535, 65535
//@ expect words = 254, 257, 65537, 4294967295
void put(write_only image2d_t image, uint4 color) { write_imageui(image, (int2)(0), color); }

kernel void unsigned_texels(write_only image2d_t bytes, write_only image2d_t shorts,
                            write_only image2d_t words, uint4 color) {
  put(bytes, color);
  put(shorts, color);
  put(words, color);
}

//@ run signed_texels
//@ arg bytes = texture:1x1:rgba8sint
//@ arg shorts = texture:1x1:rgba16sint
//@ arg words = texture:1x1:rgba32sint
//@ arg color = -129, 128, -2147483648, 2147483647
//@ expect bytes = -128, 127, -128, 127
//@ expect shorts = -129, 128, -32768, 32767
//@ expect words = -129, 128, -2147483648, 2147483647
kernel void signed_texels(write_only image2d_t bytes, write_only image2d_t shorts,
                          write_only image2d_t words, int4 color) {
  write_imagei(bytes, (int2)(0), color);
  write_imagei(shorts, (int2)(0), color);
  write_imagei(words, (int2)(0), color);
}
