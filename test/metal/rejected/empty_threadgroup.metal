#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(0)]] kernel void k() {}  // error: at least one thread
