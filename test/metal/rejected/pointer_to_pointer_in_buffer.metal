#include <metal_stdlib>
using namespace metal;

struct Rows { device int* device* rows; };
kernel void k(constant Rows& rows [[buffer(0)]]) {}  // error: a pointer to a pointer
