#include <metal_stdlib>
using namespace metal;

kernel void k(device int* a [[buffer(1)]],
              constant int& b [[buffer(1)]]) {}  // error: [[buffer(1)]] is used twice
