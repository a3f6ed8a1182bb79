#include <metal_stdlib>
using namespace metal;

kernel void k(device int* out [[buffer(0)]]) {
  threadgroup int x = 0;  // error: cannot have an initializer
}
