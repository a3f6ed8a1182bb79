#include <metal_stdlib>
using namespace metal;

void f() {
  goto end;  // error: Metal has no 'goto'
  end:;
}
