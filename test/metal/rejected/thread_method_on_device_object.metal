#include <metal_stdlib>
using namespace metal;

struct S {
  int get() const { return x; }
  int x;
};
int f(device S* s) { return s->get(); }  // error: takes an object in the thread address space
