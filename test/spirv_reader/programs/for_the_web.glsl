// What WGSL output must rewrite: arrays in push constants, a first member that is not at offset 0,
// atomics on plain words, long multiplication, and values that are not finite.
//@ spirv for_the_web.comp.spv
//@ run
//@ arg pushed = 10, 20, 30
//@ arg data = 2, 5, 0, 0, 0, 0, 0, 0, 0, 0
//@ expect data = 2, 9, 5, 50, 4294967293, 4294967294, 1, 1, 7, 2139095040
#version 450
layout(local_size_x = 1) in;
layout(push_constant) uniform Pushed { uint weights[3]; } pushed;
layout(binding = 0) buffer Data {
  layout(offset = 16) uint index;
  uint lock;
  uint results[8];
} data;

void main() {
  data.results[0] = atomicCompSwap(data.lock, 5, 9);
  data.results[1] = pushed.weights[data.index] + pushed.weights[1];

  uint low;
  umulExtended(0u - data.index, 0xFFFFFFFFu, data.results[2], low);
  int signed_high, signed_low;
  imulExtended(-int(data.index) - 1, 0x7FFFFFFF, signed_high, signed_low);
  data.results[3] = uint(signed_high);

  float infinity = uintBitsToFloat(0x7F7FFFFEu + data.index);
  data.results[4] = uint(isinf(infinity));
  data.results[5] = uint(isnan(uintBitsToFloat(0x7FC00000u + data.index)));
  data.results[6] = data.lock - data.index;
  data.results[7] = floatBitsToUint(data.index == 2 ? 1.0 / 0.0 : 0.0);
}
