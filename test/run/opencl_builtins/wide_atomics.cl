//@ requires int64 int64_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

// The values are i * 2^31 for i from -3 to 4.
//@ run wide global=8 local=8
//@ arg out = 0, 0, 0, 7, 0
//@ expect out = 0x200000000, -6442450944, -2147483648, 0x100000000, 0x200000008
kernel void wide(global long* out) {
  local long shared;
  const long x = ((long)get_local_id(0) - 3) * 0x80000000L;
  if (x == 0) shared = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atom_add(&out[0], x);
  atom_min(&out[1], x);
  atom_max((global ulong*)&out[2], (ulong)x);
  atom_cmpxchg(&out[3], 7L, 1L << 32);
  atom_add(&shared, x);
  atom_inc(&shared);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x == 0) out[4] = shared;
}
