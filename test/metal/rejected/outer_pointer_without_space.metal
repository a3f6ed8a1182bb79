#include <metal_stdlib>
using namespace metal;

void f(thread int** p) {}  // error: a pointer needs an address space
