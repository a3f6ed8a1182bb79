#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef x
#undef y
#undef divide_
#undef n
#undef v
#undef z
#undef w
#undef builtins
#undef f
#undef m

namespace rf_program {

static int rf_div_i32(int x, int y) {
  return x / (bool((y == 0) | bool((x == -2147483647 - 1) & (y == -1))) ? 1 : y);
}

static int rf_rem_i32(int x, int y) {
  const int tmp = bool((y == 0) | bool((x == -2147483647 - 1) & (y == -1))) ? 1 : y;
  return x - x / tmp * tmp;
}

static int2 rf_div_i32x2(int2 x, int2 y) {
  return x / select(y, int2(1), (y == 0) | ((x == -2147483647 - 1) & (y == -1)));
}

static int2 rf_rem_i32x2(int2 x, int2 y) {
  const int2 tmp = select(y, int2(1), (y == 0) | ((x == -2147483647 - 1) & (y == -1)));
  return x - x / tmp * tmp;
}

[[host_name("divide_")]]
[[max_total_threads_per_threadgroup(1)]]
kernel void divide_(device int* n [[buffer(0)]], device int2* v [[buffer(1)]]) {
  n[5] = rf_div_i32(n[0], n[1]);
  n[6] = rf_rem_i32(n[0], n[1]);
  n[7] = rf_div_i32(n[0], n[2]);
  n[8] = rf_rem_i32(n[0], n[2]);
  n[9] = rf_div_i32(n[3], n[4]);
  n[10] = n[0] / 4;
  n[11] = rf_rem_i32(n[0], 4);
  v[2] = rf_div_i32x2(v[0], v[1]);
  v[3] = rf_rem_i32x2(v[0], v[1]);
}

static int rf_extract_bits_i32(int x, uint y, uint z) {
  const uint tmp = min(y, 32u);
  const uint tmp_1 = min(z, 32u - tmp);
  const uint tmp_2 = 32u - tmp_1;
  return tmp_1 == 0u ? 0 : int(uint(x) << ((tmp_2 - tmp) & 31u)) >> (tmp_2 & 31u);
}

static int rf_insert_bits_i32(int x, int y, uint z, uint w) {
  const uint tmp = min(z, 32u);
  const uint tmp_1 = min(w, 32u - tmp);
  const int tmp_2 = int((tmp_1 == 32u ? 4294967295u : (1u << (tmp_1 & 31u)) - 1u) << (tmp & 31u));
  return (int(uint(y) << (tmp & 31u)) & tmp_2) | (x & ~tmp_2);
}

static int rf_first_leading_bit_i32(int x) {
  return int(31u - uint(clz(x ^ (x >> 31))));
}

static int rf_first_trailing_bit_i32(int x) {
  return x == 0 ? -1 : ctz(x);
}

static int rf_abs_i32(int x) {
  return max(x, int(-uint(x)));
}

static int rf_sign_i32(int x) {
  return int(uint(int(x > 0)) - uint(int(x < 0)));
}

static int rf_i32_from_f32(float x) {
  return int(precise::fmin(precise::fmax(x, -2147483648.0f), 2147483520.0f));
}

static int rf_dot_i32x2(int2 x, int2 y) {
  const int2 tmp = int2(uint2(x) * uint2(y));
  return int(uint(tmp.x) + uint(tmp.y));
}

static uint rf_pack4x_i8_i32x4(int4 x) {
  const uint4 tmp = (uint4(x) & 255u) << uint4(0u, 8u, 16u, 24u);
  return tmp.x | tmp.y | tmp.z | tmp.w;
}

static float rf_smoothstep_f32(float x, float y, float z) {
  const float tmp = saturate((z - x) / (y - x));
  return tmp * tmp * (3.0f - 2.0f * tmp);
}

[[host_name("builtins")]]
[[max_total_threads_per_threadgroup(1)]]
kernel void builtins(device int* n [[buffer(0)]], device float* f [[buffer(1)]]) {
  n[2] = rf_extract_bits_i32(n[0], uint(n[1]), 4u);
  n[3] = rf_insert_bits_i32(n[0], 15, 0u, uint(n[1]));
  n[4] = rf_first_leading_bit_i32(n[0]);
  n[5] = rf_first_trailing_bit_i32(n[0]);
  n[6] = rf_abs_i32(n[0]);
  n[7] = rf_sign_i32(n[0]);
  n[8] = rf_i32_from_f32(f[0]);
  n[9] = rf_dot_i32x2(int2(n[0], n[1]), int2(n[0], n[1]));
  n[10] = int(rf_pack4x_i8_i32x4(int4(n[0], 0, 0, 0)));
  f[2] = rf_smoothstep_f32(0.0f, 1.0f, f[1]);
  const float2x2 m = float2x2(float2(1.0f, f[1]), float2(0.0f, 1.0f));
  f[3] = (transpose(m) * m * float2(1.0f, 0.0f)).x;
}

}  // namespace rf_program
