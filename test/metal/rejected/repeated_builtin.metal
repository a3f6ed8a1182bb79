#include <metal_stdlib>
using namespace metal;

vertex void v(uint a [[vertex_id]], uint b [[vertex_id]]) {}  // error: used twice
