#include <metal_stdlib>
using namespace metal;

void f(const float& x) {}  // error: a reference needs an address space
