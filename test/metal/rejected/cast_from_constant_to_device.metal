#include <metal_stdlib>
using namespace metal;

void f(constant int* p) {
  reinterpret_cast<const device int*>(p)[0];  // error: constant
}
