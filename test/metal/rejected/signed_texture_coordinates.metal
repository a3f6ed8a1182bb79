#include <metal_stdlib>
using namespace metal;

float4 f(texture2d<float> t) { return t.read(int2(0)); }  // error: no matching member function
