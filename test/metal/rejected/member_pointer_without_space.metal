#include <metal_stdlib>
using namespace metal;

struct S {
  float* p;  // error: a pointer needs an address space
};
