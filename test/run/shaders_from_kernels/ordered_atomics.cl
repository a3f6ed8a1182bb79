// OpenCL C's atomics are sequentially consistent by default. These kernels cannot tell, so they run
// on WGSL's relaxed ones.
//@ options -cl-std=CL3.0 --msl-version 3.2

//@ run append global=8 local=4
//@ arg in = 1, 5, 2, 5, 5, 3, 4, 5
//@ arg count = 0
//@ arg out = zeros:5
//@ expect count = 4
//@ expect out = 5, 5, 5, 5, 0
kernel void append(global const int* in, global atomic_int* count, global int* out) {
  const int value = in[get_global_id(0)];
  if (value > 4) out[atomic_fetch_add(count, 1)] = value;
}

//@ run histogram global=8 local=4
//@ arg in = 0..31
//@ arg totals = 100*4
//@ expect totals = 110, 110, 110, 102
kernel void histogram(global const int* in, global atomic_int* totals) {
  local atomic_int bins[4];
  const size_t self = get_local_id(0);
  atomic_store(&bins[self], 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t i = get_global_id(0); i < 32; i += 8) atomic_fetch_add(&bins[in[i] / 10], 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_add(&totals[self], atomic_load(&bins[self]));
}
