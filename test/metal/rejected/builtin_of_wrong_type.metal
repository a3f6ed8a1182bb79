#include <metal_stdlib>
using namespace metal;

kernel void k(int3 id [[thread_position_in_grid]]) {}  // error: wrong type
