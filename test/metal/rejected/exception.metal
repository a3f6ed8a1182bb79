#include <metal_stdlib>
using namespace metal;

void f() {
  throw 1;  // error: Metal has no 'throw'
}
