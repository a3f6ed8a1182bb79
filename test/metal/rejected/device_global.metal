#include <metal_stdlib>
using namespace metal;

device int counter;  // error: must be in the constant address space
