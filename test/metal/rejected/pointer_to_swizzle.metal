#include <metal_stdlib>
using namespace metal;

void f(float4 v) { thread float* p = &v.x; }  // error: address of property
