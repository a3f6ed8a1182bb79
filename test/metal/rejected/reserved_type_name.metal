#include <metal_stdlib>
using namespace metal;

struct complex { float re, im; };  // error: conflicts with typedef
