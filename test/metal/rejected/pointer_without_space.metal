#include <metal_stdlib>
using namespace metal;

void f(int* p) {}  // error: a pointer needs an address space
