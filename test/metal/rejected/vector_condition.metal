#include <metal_stdlib>
using namespace metal;

float2 f(bool2 c, float2 a) { return c ? a : -a; }  // error: convertible to 'bool'
