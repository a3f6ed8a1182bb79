#include <metal_stdlib>
using namespace metal;

void f(int, ...);  // error: no variadic functions
