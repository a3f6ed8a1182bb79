#include <metal_stdlib>
using namespace metal;

struct S {
  thread int* p;
};
kernel void k(device int* out [[buffer(0)]]) {
  S s = {.p = out};  // error: from the device address space to thread
}
