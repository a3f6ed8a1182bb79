#include <metal_stdlib>
using namespace metal;

vertex void v(uint a [[vertex_id, instance_id]]) {}  // error: conflicts with
