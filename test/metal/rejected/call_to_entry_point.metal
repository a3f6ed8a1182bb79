#include <metal_stdlib>
using namespace metal;

kernel void a() {}
kernel void b() { a(); }  // error: an entry point cannot be called
