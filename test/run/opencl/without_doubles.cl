// On a device without doubles a literal is a float, and the type is an error.
//@ options --features -fp64

kernel void scale(global float* x) {
  *x *= 0.1;  //@ warning casting to single precision
  double wide;  //@ error requires cl_khr_fp64
}
