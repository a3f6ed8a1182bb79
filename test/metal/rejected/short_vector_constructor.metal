#include <metal_stdlib>
using namespace metal;

float4 f(float2 a) { return float4(a, 1); }  // error: no matching constructor
