#include <metal_stdlib>
using namespace metal;

float4 f(int4 v) { return v; }  // error: no viable conversion
