#include <metal_stdlib>
using namespace metal;

float f(float x) { return nextafter(x, x); }  // error: undeclared identifier 'nextafter'
