// (1 + 2^-12)^2 is 1 + 2^-11 + 2^-24, and rounding it to a float would lose the last term.
//@ run
//@ arg out = 0
//@ expect out = 0x1p-24
kernel void square(global float* out) { *out = fma(0x1.001p0f, 0x1.001p0f, -0x1.002p0f); }
