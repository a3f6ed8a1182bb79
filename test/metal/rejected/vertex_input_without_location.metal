#include <metal_stdlib>
using namespace metal;

struct In {
  float4 position;  // error: needs [[attribute(n)]]
};
vertex float4 v(In in [[stage_in]]) { return in.position; }
