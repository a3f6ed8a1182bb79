#include <metal_stdlib>
using namespace metal;

kernel void k(uint i [[vertex_id]]) {}  // error: [[vertex_id]] is not valid on a kernel's input
