#include <metal_stdlib>
using namespace metal;

void f() {
  static int calls;  // error: cannot be static
}
