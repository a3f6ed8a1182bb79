#include <metal_stdlib>
using namespace metal;

struct Out {
  float4 position [[position]];
  float2x2 m;  // error: must be a scalar or an unpacked vector
};
vertex Out v() { return {}; }
