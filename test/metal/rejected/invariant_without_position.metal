#include <metal_stdlib>
using namespace metal;

struct Out {
  float4 position [[position]];
  float a [[invariant]];  // error: needs [[position]]
};
vertex Out v() { return {}; }
