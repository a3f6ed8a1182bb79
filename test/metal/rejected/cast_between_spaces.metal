#include <metal_stdlib>
using namespace metal;

kernel void k(device int* out [[buffer(0)]]) {
  int x = 0;
  out = (device int*)&x;  // error: from the thread address space to device
}
