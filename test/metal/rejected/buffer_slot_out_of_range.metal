#include <metal_stdlib>
using namespace metal;

kernel void k(device int* a [[buffer(31)]]) {}  // error: slots run from 0 to 30
