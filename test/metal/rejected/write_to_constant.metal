#include <metal_stdlib>
using namespace metal;

void f(constant int* p) { *p = 1; }  // error: read-only
