#include <metal_stdlib>
using namespace metal;

kernel void k(thread int* p) {}  // error: must be a buffer
