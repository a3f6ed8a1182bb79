#include <metal_stdlib>
using namespace metal;

void f(float4 v) { thread float2& r = v.xy; }  // error: cannot bind
