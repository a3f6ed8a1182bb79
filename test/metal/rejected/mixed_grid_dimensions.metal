#include <metal_stdlib>
using namespace metal;

kernel void k(uint2 id [[thread_position_in_grid]],
              uint3 size [[threads_per_grid]]) {}  // error: the same number of components
