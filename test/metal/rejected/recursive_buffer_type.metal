#include <metal_stdlib>
using namespace metal;

struct Link { device Link* next; };
kernel void k(device Link* links [[buffer(0)]]) {}  // error: points to itself
