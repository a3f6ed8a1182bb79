// Names that Apple's headers declare at global scope, though the specification does not list them.
// A program that declares one of them there does not compile.
#pragma once

#define __METAL_RESERVE(name) typedef struct __metal_reserved_##name name;
#define __METAL_RESERVE_WIDE(T) __METAL_RESERVE(T##8) __METAL_RESERVE(T##16)
#define __METAL_RESERVE_ALL(T) \
  __METAL_RESERVE(T##2) __METAL_RESERVE(T##3) __METAL_RESERVE(T##4) __METAL_RESERVE_WIDE(T)

// For a scalar type that Metal has, only the vectors of 8 and 16 components are reserved.
#define __METAL_PRESENT(T)    \
  using vector_##T##2 = T##2; \
  using vector_##T##3 = T##3; \
  using vector_##T##4 = T##4; \
  __METAL_RESERVE_WIDE(T) __METAL_RESERVE_WIDE(packed_##T) __METAL_RESERVE_WIDE(vector_##T)
__METAL_PRESENT(bool)
__METAL_PRESENT(char)
__METAL_PRESENT(uchar)
__METAL_PRESENT(short)
__METAL_PRESENT(ushort)
__METAL_PRESENT(int)
__METAL_PRESENT(uint)
__METAL_PRESENT(long)
__METAL_PRESENT(ulong)
__METAL_PRESENT(half)
__METAL_PRESENT(float)

#define __METAL_ABSENT(T) \
  __METAL_RESERVE_ALL(T) __METAL_RESERVE_ALL(packed_##T) __METAL_RESERVE_ALL(vector_##T)
__METAL_ABSENT(double)
__METAL_ABSENT(llong)
__METAL_ABSENT(ullong)
__METAL_ABSENT(quad)

__METAL_RESERVE(llong)
__METAL_RESERVE(ullong)
__METAL_RESERVE(quad)
__METAL_RESERVE(complex)
__METAL_RESERVE(imaginary)

#undef __METAL_ABSENT
#undef __METAL_PRESENT
#undef __METAL_RESERVE_ALL
#undef __METAL_RESERVE_WIDE
#undef __METAL_RESERVE
