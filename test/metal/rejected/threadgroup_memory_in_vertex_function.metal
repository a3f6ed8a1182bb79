#include <metal_stdlib>
using namespace metal;

vertex void v(threadgroup int* p) {}  // error: cannot be in threadgroup memory
