#include <metal_stdlib>
using namespace metal;

float2 f(float2 v) { return v % v; }  // error: invalid operands
