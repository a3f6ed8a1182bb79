#include <metal_stdlib>
using namespace metal;

kernel void k(device int* a [[texture(0)]]) {}  // error: wrong type for [[texture]]
