#include <metal_stdlib>
using namespace metal;

kernel void k(coherent(device) device int* a [[buffer(0)]]) {}  // error: 'coherent' needs MSL 3.2
