#include <metal_stdlib>
using namespace metal;

int f(int x) { return max(x, 1u); }  // error: no matching function for call to 'max'
