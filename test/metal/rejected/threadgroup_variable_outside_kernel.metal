#include <metal_stdlib>
using namespace metal;

void f() {
  threadgroup int x;  // error: must be declared in a kernel
}
