#include <metal_stdlib>
using namespace metal;

long long f();  // error: Metal has no 'long long'
