// OpenCL requires subnormal doubles. Vulkan keeps them for certain only where it can be told to.
//@ requires fp64 subnormals

//@ run halve
//@ arg x = 0x1p-1022, 0.5, 0x1p-1074
//@ expect x = 0x1p-1023, 0.5, 0x1p-537
kernel void halve(global double* x) {
  x[0] *= x[1];
  x[2] = sqrt(x[2]);
}
