#include <metal_stdlib>
using namespace metal;

#include <cmath>  // error: 'cmath' file not found
