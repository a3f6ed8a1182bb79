#include <metal_stdlib>
using namespace metal;

void f(thread atomic_int* p) {
  atomic_store_explicit(p, 1, memory_order_relaxed);  // error: no matching function
}
