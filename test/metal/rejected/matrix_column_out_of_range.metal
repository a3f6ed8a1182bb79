#include <metal_stdlib>
using namespace metal;

float2 f(float2x2 m) { return m[2]; }  // error: no such column
