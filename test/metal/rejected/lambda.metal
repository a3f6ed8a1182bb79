#include <metal_stdlib>
using namespace metal;

void f() {
  [] {}();  // error: lambdas need MSL 3.2
}
