#include <metal_stdlib>
using namespace metal;

kernel void k(size_t n) {}  // error: must be a buffer, a texture or a sampler
