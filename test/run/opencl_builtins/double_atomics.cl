//@ options -cl-std=CL3.0
//@ requires fp64 int64_atomics
//@ run global=64 local=32
//@ arg totals = 1, 0
//@ expect totals = 0x1.000000004p0, -63
kernel void k(global atomic_double* totals) {
  atomic_fetch_add(&totals[0], 0x1p-40);
  atomic_fetch_min(&totals[1], -(double)get_global_id(0));
}
