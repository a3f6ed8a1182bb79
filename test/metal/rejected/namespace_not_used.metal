#include <metal_stdlib>

float f(float2 v) { return dot(v, v); }  // error: undeclared identifier 'dot'
