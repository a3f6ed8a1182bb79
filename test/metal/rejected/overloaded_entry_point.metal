#include <metal_stdlib>
using namespace metal;

kernel void k() {}
kernel void k(device int* p) {}  // error: cannot be overloaded
