#include <metal_stdlib>
using namespace metal;

struct Out {
  float4 position [[position]];
  float a [[user(same)]];
  float b [[user(same)]];  // error: [[user(same)]] is used twice
};
vertex Out v() { return {}; }
