#include <metal_stdlib>
using namespace metal;

float f() { return 1.0L; }  // error: Metal has no 'long double'
