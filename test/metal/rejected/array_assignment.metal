#include <metal_stdlib>
using namespace metal;

void f() {
  int a[2], b[2];
  a = b;  // error: not assignable
}
