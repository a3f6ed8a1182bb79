#include <metal_stdlib>
using namespace metal;

kernel void k(sampler s [[sampler(16)]]) {}  // error: slots run from 0 to 15
