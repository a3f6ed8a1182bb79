#include <metal_stdlib>
using namespace metal;

using Image = texture2d<float, access::read_write>;
kernel void k(Image a, Image b, Image c, Image d, Image e, Image f, Image g, Image h,
              Image i) {}  // error: at most 8 read-write textures
