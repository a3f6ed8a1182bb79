#include <metal_stdlib>
using namespace metal;

float f(float2 v) { return v.z; }  // error: too few components for '.z'
