#include <metal_stdlib>
using namespace metal;

void f(int n) { int a[n]; }  // error: variable length array
