#include <metal_stdlib>
using namespace metal;

struct Out {
  float4 position [[position]];
  int n [[center_perspective]];  // error: can only be [[flat]]
};
vertex Out v() { return {}; }
