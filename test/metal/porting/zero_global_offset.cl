// The kernel has no argument for the global offset, so the host binds only its buffer.
//@ options --msl-zero-global-offset -cl-std=CL2.0
//@ run global=2,2 local=1,2
//@ arg out = 9*16
//@ expect out = 0, 0, 0, 0,  1, 0, 0, 1,  0, 1, 0, 2,  1, 1, 0, 3

static size_t row(void) { return get_global_id(1); }

kernel void ids(global int4* out) {
  const size_t x = get_global_id(0);
  out[2 * row() + x] = (int4)(x, row(), get_global_offset(x), get_global_linear_id());
}
