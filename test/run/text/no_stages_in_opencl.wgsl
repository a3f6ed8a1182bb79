//@ options --to opencl

@fragment fn shade() {}  //@ error OpenCL C has only compute kernels
