// Addresses share the block with values. Local memory and images keep their own slots.
//@ options --pointers addresses
//@ golden msl
//@ run global=1
//@ arg step = 3
//@ arg out = 0*4
//@ arg again = same:out
//@ arg table = 10, 20
//@ arg missing = null
//@ arg tile = local:4
//@ arg image = texture:1x1:r32sint:50
//@ expect out = 23, 24, 1, 50
//@ prints 3

kernel void mix_them(char step, global int* out, global int* again, constant int* table,
                     global float* missing, local int* tile, read_only image2d_t image) {
  *tile = table[1] + step;
  out[0] = *tile;
  out[1] = again[0] + 1;
  out[2] = missing == 0;
  out[3] = read_imagei(image, (int2)(0)).x;
  printf("%d\n", step);
}
