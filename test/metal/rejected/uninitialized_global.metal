#include <metal_stdlib>
using namespace metal;

constant int limit;  // error: must be initialized
