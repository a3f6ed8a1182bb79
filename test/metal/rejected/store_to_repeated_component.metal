#include <metal_stdlib>
using namespace metal;

void f(float2 v) { v.xx = v; }  // error: no setter
