#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(safe)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef step
#undef given_out
#undef given_again
#undef table
#undef given_missing
#undef given_printf_buffer
#undef format
#undef size
#undef capacity
#undef start
#undef fits
#undef mix_them
#undef tile
#undef image
#undef zero
#undef out
#undef again
#undef missing
#undef record

namespace rf_program {

typedef uint __attribute__((may_alias)) rf_aliasing_uint;

typedef int __attribute__((may_alias)) rf_aliasing_int;

typedef float __attribute__((may_alias)) rf_aliasing_float;

struct rf_mix_them_arguments {
  char step;
  device rf_aliasing_int* given_out;
  device rf_aliasing_int* given_again;
  constant rf_aliasing_int* table;
  device rf_aliasing_float* given_missing;
  device rf_aliasing_uint* given_printf_buffer;
};

constant uint rf_opaque_zero = 0u;

static uint rf_start_printf_record(
    uint format,
    uint size,
    device rf_aliasing_uint* rf_printf_buffer) {
  const uint capacity = rf_printf_buffer[1];
  if (atomic_load_explicit((device atomic_uint*)rf_printf_buffer, memory_order_relaxed) >=
      capacity) {
    return 0u;
  }
  const uint start = atomic_fetch_add_explicit((device atomic_uint*)rf_printf_buffer, size,
      memory_order_relaxed);
  if (start >= capacity) {
    return 0u;
  }
  const bool fits = size <= capacity - start;
  const uint tmp = start + 2u;
  rf_printf_buffer[tmp] = fits ? format : 4294967295u;
  return fits ? tmp + 1u : 0u;
}

[[host_name("mix_them")]]
kernel void mix_them(
    threadgroup rf_aliasing_int* tile [[threadgroup(0)]],
    texture2d<int> image [[texture(0)]],
    constant void* rf_bound_arguments [[buffer(0)]]) {
  constant rf_mix_them_arguments& rf_arguments =
      *(constant rf_mix_them_arguments*)rf_bound_arguments;
  const uint zero = *(volatile constant rf_aliasing_uint*)&rf_opaque_zero;
  device rf_aliasing_int* const out =
      (device rf_aliasing_int*)((ulong)rf_arguments.given_out ^ ulong(zero));
  device rf_aliasing_int* const again =
      (device rf_aliasing_int*)((ulong)rf_arguments.given_again ^ ulong(zero));
  device rf_aliasing_float* const missing =
      (device rf_aliasing_float*)((ulong)rf_arguments.given_missing ^ ulong(zero));
  device rf_aliasing_uint* const rf_printf_buffer =
      (device rf_aliasing_uint*)((ulong)rf_arguments.given_printf_buffer ^ ulong(zero));
  *tile = rf_arguments.table[1] + int(rf_arguments.step);
  *out = *tile;
  out[1] = *again + 1;
  out[2] = int(missing == (device rf_aliasing_float*)nullptr);
  out[3] = image.read(uint2(int2(0)), 0u).x;
  const uint tmp = uint(int(rf_arguments.step));
  const uint record = rf_start_printf_record(0u, 2u, rf_printf_buffer);
  if (record != 0u) {
    rf_printf_buffer[record] = tmp;
  }
}

}  // namespace rf_program
