#include <metal_stdlib>
using namespace metal;

float2x2 f(float2x2 m) { return -m; }  // error: invalid argument type
