#include <metal_stdlib>
using namespace metal;

struct S {
  int get() device { return x; }
  int x;
};
int f(S s) { return s.get(); }  // error: takes an object in the device address space
