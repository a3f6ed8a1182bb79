#include <metal_stdlib>
using namespace metal;

struct Out {
  float4 a [[color(0)]];
  float4 b [[color(0)]];  // error: [[color(0)]] is used twice
};
fragment Out f() { return {}; }
