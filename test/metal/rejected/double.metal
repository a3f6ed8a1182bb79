#include <metal_stdlib>
using namespace metal;

double f();  // error: Metal has no 'double'
