#include <metal_stdlib>
using namespace metal;

void f(device atomic_int* p) { p[0] = p[1]; }  // error: deleted operator
