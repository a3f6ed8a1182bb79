#include <metal_stdlib>
using namespace metal;

struct S {
  virtual void f();  // error: Metal has no 'virtual'
};
