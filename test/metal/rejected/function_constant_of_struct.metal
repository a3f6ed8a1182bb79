#include <metal_stdlib>
using namespace metal;

struct S {
  int x;
};
constant S s [[function_constant(0)]];  // error: a scalar or a vector
