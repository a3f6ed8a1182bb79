#include <metal_stdlib>
using namespace metal;

kernel void k(device int* device* table [[buffer(0)]]) {}  // error: a pointer to a pointer
