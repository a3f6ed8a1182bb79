#include <metal_stdlib>
using namespace metal;

void f(texture2d<float> t) { t.write(0, uint2(0)); }  // error: needs access::write
