#include <metal_stdlib>
using namespace metal;

kernel void k(device int* a [[buffer]]) {}  // error: needs an integer
