#include <metal_stdlib>
using namespace metal;

union Number { int i; float f; };
struct Item { device int* target; Number value; };
kernel void k(device Item* items [[buffer(0)]]) {}  // error: cannot hold a union
