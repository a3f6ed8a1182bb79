// Initial values that have more elements than a SPIR-V constant, nearly all of them zeros.
//@ skip webgpu WebGPU promises only 8 KiB of private memory
//@ skip hlsl DXC makes one SPIR-V constant of the initial value, which is too long

//@ run long_constants
//@ arg out = zeros:1
//@ expect out = 12
typedef struct { char text[70000]; int last; } Long;

kernel void long_constants(global int* out) {
  Long value = {{0, 5}, 7};
  *out = value.text[0] + value.text[1] + value.text[69999] + value.last;
}
