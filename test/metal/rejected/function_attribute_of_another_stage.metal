#include <metal_stdlib>
using namespace metal;

[[early_fragment_tests]] kernel void k() {}  // error: not valid on a kernel
