#include <metal_stdlib>
using namespace metal;

kernel void k() {
  threadgroup float2x2 basis[2];  // error: needs MSL 3.0
}
