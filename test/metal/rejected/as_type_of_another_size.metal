#include <metal_stdlib>
using namespace metal;

int f() { return as_type<int>(-2147483648); }  // error: the same size
