#include <metal_stdlib>
using namespace metal;

float2 f(float2 a, half2 b) { return a + b; }  // error: invalid operands
