#include <metal_stdlib>
using namespace metal;

float4 f(texture1d<float> t, uint n) { return t.read(0u, n); }  // error: no matching member
