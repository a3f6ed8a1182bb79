#include <metal_stdlib>
using namespace metal;

float f(device float* p) { return modf(1.5f, *p); }  // error: from the device address space
