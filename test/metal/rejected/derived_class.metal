#include <metal_stdlib>
using namespace metal;

struct A {};
struct B : A {};  // error: no derived classes
