#include <metal_stdlib>
using namespace metal;

void f() { float8 v; }  // error: incomplete type 'float8'
