#include <metal_stdlib>
using namespace metal;

ulong2 f(ulong2 v, int2 count) { return v << count; }  // error: invalid operands
