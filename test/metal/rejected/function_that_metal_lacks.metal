#include <metal_stdlib>
using namespace metal;

float f(float x) { return erf(x); }  // error: undeclared identifier 'erf'
