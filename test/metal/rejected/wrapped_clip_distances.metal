#include <metal_stdlib>
using namespace metal;

struct Out {
  float4 position [[position]];
  array<float, 2> clip [[clip_distance]];  // error: wrong type
};
vertex Out v() { return {}; }
