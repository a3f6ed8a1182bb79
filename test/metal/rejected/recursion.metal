#include <metal_stdlib>
using namespace metal;

int f(int n) { return n == 0 ? 0 : f(n - 1); }  // error: is recursive
kernel void k(device int* out [[buffer(0)]]) {
  *out = f(3);
}
