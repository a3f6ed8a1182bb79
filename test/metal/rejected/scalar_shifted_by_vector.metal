#include <metal_stdlib>
using namespace metal;

uint2 f(uint2 v) { return 1u << v; }  // error: invalid operands
