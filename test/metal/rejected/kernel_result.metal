#include <metal_stdlib>
using namespace metal;

kernel int k() { return 0; }  // error: must return void
