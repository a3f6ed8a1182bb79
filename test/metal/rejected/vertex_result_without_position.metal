#include <metal_stdlib>
using namespace metal;

struct Out {
  float4 color;
};
vertex Out v() { return {}; }  // error: a struct with [[position]]
