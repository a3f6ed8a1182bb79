#include <metal_stdlib>
using namespace metal;

float2 f(float4 v) { return v.xg; }  // error: no member named 'xg'
