// The names by which headers shared with host code know the vector and matrix types.
#pragma once

#include <metal_stdlib>

namespace simd = metal;

#define __METAL_SIMD_NAMES(T, N) \
  using simd_##T##N = T##N;      \
  using simd_packed_##T##N = packed_##T##N;
#define __METAL_SIMD_VECTORS(T) \
  __METAL_SIMD_NAMES(T, 2) __METAL_SIMD_NAMES(T, 3) __METAL_SIMD_NAMES(T, 4)
__METAL_SIMD_VECTORS(char)
__METAL_SIMD_VECTORS(uchar)
__METAL_SIMD_VECTORS(short)
__METAL_SIMD_VECTORS(ushort)
__METAL_SIMD_VECTORS(int)
__METAL_SIMD_VECTORS(uint)
__METAL_SIMD_VECTORS(long)
__METAL_SIMD_VECTORS(ulong)
__METAL_SIMD_VECTORS(half)
__METAL_SIMD_VECTORS(float)
#undef __METAL_SIMD_VECTORS
#undef __METAL_SIMD_NAMES

#define __METAL_SIMD_NAMES(name)     \
  using matrix_##name = metal::name; \
  using simd_##name = metal::name;
#define __METAL_SIMD_MATRICES(columns) \
  __METAL_SIMD_NAMES(columns##x2) __METAL_SIMD_NAMES(columns##x3) __METAL_SIMD_NAMES(columns##x4)
__METAL_SIMD_MATRICES(half2)
__METAL_SIMD_MATRICES(half3)
__METAL_SIMD_MATRICES(half4)
__METAL_SIMD_MATRICES(float2)
__METAL_SIMD_MATRICES(float3)
__METAL_SIMD_MATRICES(float4)
#undef __METAL_SIMD_MATRICES
#undef __METAL_SIMD_NAMES
