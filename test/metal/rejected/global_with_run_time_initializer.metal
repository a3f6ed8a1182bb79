#include <metal_stdlib>
using namespace metal;

int f() { return 1; }
constant int limit = f();  // error: needs a constant initializer
