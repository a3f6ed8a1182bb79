#include <metal_stdlib>
using namespace metal;

float8 f();  // error: unknown type name 'float8'
