#include <metal_stdlib>
using namespace metal;

kernel void k(int n [[buffer(0)]]) {}  // error: wrong type for [[buffer]]
