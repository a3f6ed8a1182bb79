#include <metal_stdlib>
using namespace metal;

struct plus { int n; };
void f(plus p) {}  // error: reference to 'plus' is ambiguous
