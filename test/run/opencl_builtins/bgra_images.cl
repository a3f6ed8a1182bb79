// A CL_BGRA image has blue in its first byte, whether it is read or written.
//@ requires images

//@ run
//@ arg from = texture:1x1:bgra8unorm:10,20,30,40
//@ arg plain = texture:1x1:rgba8unorm
//@ arg swapped = texture:1x1:bgra8unorm
//@ expect plain = 30, 20, 10, 40
//@ expect swapped = 10, 20, 30, 40
kernel void copy(read_only image2d_t from, write_only image2d_t plain,
                 write_only image2d_t swapped) {
  const float4 color = read_imagef(from, (int2)(0));
  write_imagef(plain, (int2)(0), color);
  write_imagef(swapped, (int2)(0), color);
}
