#include <metal_stdlib>
using namespace metal;

kernel void k(device int* out [[buffer(0)]]) {
  thread int* p = out;  // error: from the device address space to thread
}
