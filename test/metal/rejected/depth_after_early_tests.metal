#include <metal_stdlib>
using namespace metal;

struct Out {
  float z [[depth(any)]];
};
[[early_fragment_tests]] fragment Out f() { return {}; }  // error: cannot return [[depth]]
