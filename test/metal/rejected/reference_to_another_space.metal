#include <metal_stdlib>
using namespace metal;

void f(const thread int& x) {}
kernel void k(device int* out [[buffer(0)]]) {
  f(out[0]);  // error: from the device address space to thread
}
