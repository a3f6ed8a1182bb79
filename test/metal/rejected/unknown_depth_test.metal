#include <metal_stdlib>
using namespace metal;

struct Out {
  float z [[depth(near)]];  // error: 'any', 'greater' or 'less'
};
fragment Out f() { return {}; }
