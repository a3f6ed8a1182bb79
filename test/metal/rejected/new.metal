#include <metal_stdlib>
using namespace metal;

void f() {
  auto p = new int;  // error: Metal has no 'new'
}
