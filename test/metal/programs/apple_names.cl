// Apple's headers declare these names, some at global scope and some in the namespace metal.
//@ run plus
//@ arg z = 1, 2
//@ arg quad = 3
//@ expect z = 11, -6
typedef struct { float re, im; } complex;
typedef struct { float llong; } vector_float2;
constant float is_scalar[] = {0, 0, 0, 10};

float multiplies(float a, vector_float2 b) { return a * b.llong; }

kernel void plus(global complex* z, int quad) {
  vector_float2 imaginary = {-quad};
  z->re += is_scalar[quad];
  z->im = multiplies(z->im, imaginary);
}
