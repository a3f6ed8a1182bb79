#include <metal_stdlib>
using namespace metal;

float f(float x) { return length(x); }  // error: no matching function for call to 'length'
