#include <metal_stdlib>
using namespace metal;

float f(float2 v) { return v; }  // error: no viable conversion
