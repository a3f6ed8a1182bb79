#include <metal_stdlib>
using namespace metal;

kernel void k(array<texture2d<float>, 2> a [[texture(0)]],
              texture2d<float> b [[texture(1)]]) {}  // error: [[texture(1)]] is used twice
