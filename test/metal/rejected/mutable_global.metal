#include <metal_stdlib>
using namespace metal;

int counter = 0;  // error: must be in the constant address space
