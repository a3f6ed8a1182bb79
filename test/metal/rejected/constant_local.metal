#include <metal_stdlib>
using namespace metal;

void f() {
  constant int x = 1;  // error: cannot be in the constant address space
}
