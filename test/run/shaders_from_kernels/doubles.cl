// 1 + 2^-30 is 1 as a float, but a double that is only copied keeps its bits.
//
//@ options --demote-doubles
//@ variant plain
//@ variant sanitized --sanitize
//@ skip vulkan it has doubles
//@ skip opencl it has doubles
//@ run
//@ arg in = 1.5, 1.000000000931322574615478515625
//@ arg scale = 4
//@ arg out = zeros:3
//@ expect out = 6, 4, 1.000000000931322574615478515625
kernel void scale(global const double* in, double scale, global double* out) {
  out[0] = in[0] * scale;
  out[1] = in[1] * scale;
  out[2] = in[1];
}
