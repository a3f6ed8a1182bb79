// Each kernel checks its own results, and leaves the line of a failure in the buffer.
#include <metal_stdlib>
using namespace metal;

#define EXPECT(...) if (!all(__VA_ARGS__)) *failure = __LINE__
#define EXPECT_NEAR(a, b) EXPECT(abs((a) - (b)) < 1e-6)

kernel void vectors(device int* failure [[buffer(0)]]) {
  float4 v = float4(1, float2(2, 3), 4);
  v.wx = v.xw * 10;
  v.g += 0.5;
  EXPECT(v == float4(40, 2.5, 3, 10));
  EXPECT(int3(v.zzy) == int3(3, 3, 2));
  EXPECT((v > 3) == bool4(true, false, false, true));
  EXPECT(select(int2(1), int2(2), bool2(false, true)) == int2(1, 2));
  EXPECT((int2(-8, 1) >> uint2(1, 33)) == int2(-4, 0));
  EXPECT(ushort2(65535) * ushort2(65535) == 1);
  EXPECT(as_type<uint>(uchar4(1, 2, 3, 4)) == 0x04030201);
  EXPECT(half(2049) == 2048.0h);
  EXPECT(cross(packed_float3(1, 0, 0), float3(0, 1, 0)) == float3(0, 0, 1));

  volatile float4 kept = v;
  kept = kept + 1;
  EXPECT(float4(kept) == v + 1);

  int2 n = int2(17, 7);
  n.x %= 3 + 2;
  n %= 4;
  EXPECT(n == int2(2, 3) && 2 * 7 % 4 * 3 == 6);
}

kernel void matrices(device int* failure [[buffer(0)]]) {
  const float2x3 m = float2x3(1, 2, 3, 4, 5, 6);
  EXPECT(m * float2(1, 10) == float3(41, 52, 63));
  EXPECT(float3(1, 10, 100) * m == float2(321, 654));
  EXPECT((transpose(m) * m)[1] == float2(32, 77));
  EXPECT(float3x3(2)[1] == float3(0, 2, 0));
  EXPECT(determinant(float4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0)) == 30);
}

kernel void functions(device int* failure [[buffer(0)]]) {
  EXPECT(rint(2.5f) == 2 && round(2.5f) == 3 && fract(-1e-10f) < 1 && fmod(-7.0f, 4) == -3);
  EXPECT(fmax(NAN, 1.0f) == 1 && sign(NAN) == 0 && isnan(powr(-1.0f, 2)));
  EXPECT(sinpi(3.0f) == 0 && cospi(1.0f) == -1 && ldexp(3.0f, -1) == 1.5);
  EXPECT_NEAR(precise::atan2(1, 1), M_PI_4_F);
  EXPECT_NEAR(smoothstep(0.0f, 4, 1), 0.15625);
  int exponent;
  EXPECT(frexp(12.0f, exponent) == 0.75 && exponent == 4);

  EXPECT(clz(uchar(1)) == 7 && ctz(0) == 32 && popcount(char(-1)) == 8);
  EXPECT(reverse_bits(short(1)) == -32768 && rotate(0x80000001u, 33u) == 3);
  EXPECT(mulhi(-1, 1) == -1 && mulhi(~0ul, ~0ul) == ~0ul - 1 && absdiff(INT_MIN, 1) == 0x80000001);
  EXPECT(addsat(INT_MAX, 1) == INT_MAX && subsat(1u, 2u) == 0 && rhadd(-1, -2) == -1);
  EXPECT(extract_bits(0xF0, 4, 4) == -1 && insert_bits(0xFFu, 2u, 4, 2) == 0xEF);
  EXPECT(pack_float_to_snorm4x8(float4(-2, 0, 0.5, 1)) == 0x7F400081);
  EXPECT(unpack_snorm2x16_to_float(0x7FFF8000) == float2(-1, 1));
}

// The rest are for two threadgroups of 40 threads: a full SIMD group and one of 8.

kernel void barriers(device int* failure [[buffer(0)]], uint id [[thread_position_in_threadgroup]],
                     uint group [[threadgroup_position_in_grid]], uint place [[thread_position_in_grid]]) {
  threadgroup uint values[40];
  threadgroup atomic_uint total;
  values[id] = place;
  if (id == 0) atomic_store_explicit(&total, 0, memory_order_relaxed);
  threadgroup_barrier(mem_flags::mem_threadgroup);
  EXPECT(values[39 - id] == 40 * group + 39 - id);
  atomic_fetch_add_explicit(&total, id, memory_order_relaxed);
  threadgroup_barrier(mem_flags::mem_threadgroup);
  EXPECT(atomic_load_explicit(&total, memory_order_relaxed) == 780);
}

uint count_active() { return simd_sum(1u); }

kernel void simd_groups(device int* failure [[buffer(0)]], uint lane [[thread_index_in_simdgroup]],
                        ushort group [[simdgroup_index_in_threadgroup]]) {
  const uint width = group == 0 ? 32 : 8;
  const uint4 shared = uint4(simd_prefix_exclusive_sum(2u), simd_shuffle_xor(lane, 1),
                             quad_broadcast(lane, 2), simd_max(lane));
  EXPECT(shared == uint4(2 * lane, lane ^ 1, lane / 4 * 4 + 2, width - 1));

  // Threads part at a branch and meet after it, even in a function that is earlier in the text.
  if (lane % 4 == 0) {
    EXPECT(count_active() == width / 4);
  } else {
    EXPECT(simd_broadcast_first(lane) == 1);
  }
  EXPECT(count_active() == width);

  // No thread starts an iteration before the others have finished the last.
  for (uint i = 0; i < lane % 4; ++i) {
    EXPECT(count_active() == (3 - i) * width / 4);
    if (lane % 2 == 1) continue;
    EXPECT(count_active() == width / 4);
  }
  switch (lane % 2) {
    case 0:
      EXPECT((uint(ulong(simd_ballot(true))) & 0xFF) == 0x55);
      break;
    default:
      do {
        EXPECT(simd_min(lane) == 1);
      } while (false);
  }
  EXPECT(count_active() == width);
}
