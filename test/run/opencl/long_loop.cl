// The expected value is the host's.
//@ skip vulkan lavapipe 22.3 leaves any loop after 65,535 iterations
//@ skip webgpu it runs on lavapipe
//@ skip hlsl it runs on lavapipe
//@ skip gl llvmpipe does the same

//@ run
//@ arg out = 200000
//@ expect out = 3222572641
kernel void iterate(global uint* out) {
  uint state = 1;
  for (uint i = 0; i < *out; ++i) state = state * 1664525 + i;
  *out = state;
}
