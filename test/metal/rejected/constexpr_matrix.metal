#include <metal_stdlib>
using namespace metal;

constexpr constant float2x2 m = float2x2(1);  // error: a matrix cannot be constexpr
