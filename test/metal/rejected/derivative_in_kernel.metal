#include <metal_stdlib>
using namespace metal;

float f(float x) { return dfdx(x); }  // error: cannot be called from a kernel
kernel void k(device int* out [[buffer(0)]]) {
  *out = f(1);
}
