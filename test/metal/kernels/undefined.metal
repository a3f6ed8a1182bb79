// Each kernel does something that MSL leaves undefined. The buffer holds 0, 1, 2, 3, 4.
#include <metal_stdlib>
using namespace metal;

kernel void add(device int* a [[buffer(0)]]) { a[0] = INT_MAX + a[1] > 0; }
kernel void multiply(device int* a [[buffer(0)]]) { a[0] = INT_MAX * a[2]; }
kernel void magnitude(device int* a [[buffer(0)]]) { a[0] = abs(INT_MIN + a[0]); }
kernel void vector_add(device int* a [[buffer(0)]]) { a[0] = (int2(0, INT_MAX) + a[1]).x; }
kernel void narrow_add(device int* a [[buffer(0)]]) { a[0] = (char2(127) + a[1]).x; }
kernel void quotient(device int* a [[buffer(0)]]) { a[0] = 1 / a[0]; }
kernel void vector_quotient(device int* a [[buffer(0)]]) { a[0] = (1 / uint2(1, a[0])).x; }
kernel void modulo(device int* a [[buffer(0)]]) { a[0] = 2 * -a[3] % 4; }
kernel void modulo_in_place(device int* a [[buffer(0)]]) { a[4] %= a[0] - 3; }
kernel void vector_modulo(device int* a [[buffer(0)]]) { a[0] = (int2(1, -a[3]) % 2).x; }
kernel void shift(device int* a [[buffer(0)]]) { a[0] = 1u << (31 + a[1]); }
kernel void convert(device int* a [[buffer(0)]]) { a[0] = int(2e9f * a[2]); }
kernel void vector_convert(device int* a [[buffer(0)]]) { a[0] = uint2(float2(0, -a[2])).x; }
kernel void reversed_clamp(device int* a [[buffer(0)]]) { a[0] = clamp(0, a[2], a[1]); }
kernel void bit_field(device int* a [[buffer(0)]]) { a[0] = extract_bits(0, 30, a[3]); }

kernel void vector_index(device int* a [[buffer(0)]]) { a[0] = int3(0)[a[3]]; }
kernel void matrix_index(device int* a [[buffer(0)]]) { a[0] = float2x2(1)[a[2]].x; }
kernel void array_index(device int* a [[buffer(0)]]) {
  array<int, 2> local = {1, 2};
  a[0] = local[a[2]];
}
kernel void c_array_index(device int* a [[buffer(0)]]) {
  struct {
    int elements[2];
  } local = {{1, 2}};
  a[0] = local.elements[a[2]];
}
kernel void misaligned(device int* a [[buffer(0)]]) { a[0] = ((device int2*)(a + a[1]))->x; }
kernel void far_read(device int* a [[buffer(0)]]) { a[0] = a[a[1] << 30]; }
kernel void near_write(device int* a [[buffer(0)]]) { a[5] = 0; }
kernel void write_before(device int* a [[buffer(0)]]) { a[-1] = 0; }
kernel void wild_pointer(device int* a [[buffer(0)]]) { *(device int*)ulong(a[4]) = 0; }
kernel void large_reference(device array<int3, 2>& a [[buffer(0)]]) {}

kernel void skipped_barrier(device int* a [[buffer(0)]], uint id [[thread_index_in_threadgroup]]) {
  if (id == 0) return;
  threadgroup_barrier(mem_flags::mem_none);
}

// These are not trapped, but give results that a friendlier device would not.

kernel void garbage(device int* a [[buffer(0)]], threadgroup int* given [[threadgroup(0)]]) {
  threadgroup int declared[2];
  int local;
  float2 vector;
  // Over two threadgroups, this also shows that the second does not find the first one's zeros.
  a[0] += given[0] == 0 || declared[1] == 0 || local == 0 || vector.y == 0;
  given[0] = declared[1] = 0;
}

__attribute__((noinline)) int store_both(device int* as_int, device float* as_float) {
  *as_int = 7;
  *as_float = 0;
  return *as_int;
}
kernel void aliasing(device int* a [[buffer(0)]]) { a[1] = store_both(a, (device float*)a + a[0]); }

[[max_total_threads_per_threadgroup(1)]] kernel void alone(device int* a [[buffer(0)]]) {}

kernel void two_buffers(device int* a [[buffer(0)]], device int* b [[buffer(1)]]) {
  a[0] = 7;
  b[0] = 8;
  a[1] = a[0];
}

// The second thread's store is lost on the first, which would otherwise find a difference of 1.
kernel void threadgroup_reference(device int* a [[buffer(0)]],
                                  threadgroup int& shared [[threadgroup(0)]],
                                  uint id [[thread_index_in_threadgroup]]) {
  const int before = shared;
  threadgroup_barrier(mem_flags::mem_threadgroup);
  if (id == 1) shared = before + 1;
  threadgroup_barrier(mem_flags::mem_threadgroup);
  if (id == 0) a[0] = shared - before;
}

// In safe maths the 1 is rounded away.
kernel void fast_math(device int* a [[buffer(0)]]) {
  const float big = a[1] << 24;
  a[0] = (big + a[1]) - big;
}

kernel void threadgroup_null(device int* a [[buffer(0)]], threadgroup int* p [[threadgroup(0)]]) {
  a[0] = p == (threadgroup int*)nullptr;
}

kernel void device_fence(device int* a [[buffer(0)]]) {
#if __METAL_VERSION__ >= 320
  atomic_thread_fence(mem_flags::mem_device, memory_order_seq_cst, thread_scope_device);
#endif
}
