// The sizes and alignments of the specification's tables 2.2 to 2.5.
#include <metal_stdlib>
using namespace metal;

#define LAYOUT(T, size, alignment) static_assert(sizeof(T) == size && alignof(T) == alignment, #T)

LAYOUT(half, 2, 2);
LAYOUT(long, 8, 8);
LAYOUT(size_t, 8, 8);
LAYOUT(device float*, 8, 8);
LAYOUT(bool2, 2, 2);
LAYOUT(bool3, 4, 4);
LAYOUT(uchar3, 4, 4);
LAYOUT(half3, 8, 8);
LAYOUT(float3, 16, 16);
LAYOUT(long3, 32, 32);
LAYOUT(packed_char3, 3, 1);
LAYOUT(packed_half3, 6, 2);
LAYOUT(packed_float3, 12, 4);
LAYOUT(packed_uint4, 16, 4);
LAYOUT(half3x2, 12, 4);
LAYOUT(half2x3, 16, 8);
LAYOUT(float3x2, 24, 8);
LAYOUT(float3x3, 48, 16);
LAYOUT(atomic_uint, 4, 4);

static_assert(is_same_v<decltype(1.0), float>, "");
static_assert(is_same_v<decltype(1.0h * 2), half>, "");
static_assert(is_same_v<decltype(1.0H * 2.0f), float>, "");
static_assert(is_same_v<decltype(half2() * 2.0f), half2>, "");
static_assert(is_same_v<decltype(int3() < 1), bool3>, "");
static_assert(is_same_v<decltype(float2x3() * float4x2()), float4x3>, "");
