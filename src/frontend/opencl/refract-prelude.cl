// OpenCL C that every unit sees. As a system header, it lets a kernel repeat its typedefs.
#pragma clang system_header

#include "opencl-c-base.h"

// Clang's own definition is not a constant expression, so it cannot initialize a table.
#undef NAN
#define NAN __builtin_bit_cast(float, 0x7fffffff)

// Clang defines these for the 128 bits that OpenCL reserves.
#undef __LONG_LONG_MAX__
#define __LONG_LONG_MAX__ 9223372036854775807LL
#undef __SIZEOF_LONG_LONG__
#define __SIZEOF_LONG_LONG__ 8

// Clang answers __has_builtin for all that it can parse, and we compile only some of that. The
// macro of a listed builtin expands to two arguments, which moves its 1 into the second place.
#undef __has_builtin
#define __has_builtin(name) __refract_expand_second(__refract_has##name, 0, )
#define __refract_expand_second(listed, no, none) __refract_second(listed, no, none)
#define __refract_second(first, second, ...) second
#define __refract_has__builtin_assume , 1
#define __refract_has__builtin_astype , 1
#define __refract_has__builtin_bswap16 , 1
#define __refract_has__builtin_bswap32 , 1
#define __refract_has__builtin_bswap64 , 1
#define __refract_has__builtin_clz , 1
#define __refract_has__builtin_clzl , 1
#define __refract_has__builtin_clzll , 1
#define __refract_has__builtin_clzs , 1
#define __refract_has__builtin_ctz , 1
#define __refract_has__builtin_ctzl , 1
#define __refract_has__builtin_ctzll , 1
#define __refract_has__builtin_ctzs , 1
#define __refract_has__builtin_expect , 1
#define __refract_has__builtin_ffs , 1
#define __refract_has__builtin_ffsl , 1
#define __refract_has__builtin_ffsll , 1
#define __refract_has__builtin_huge_valf , 1
#define __refract_has__builtin_inff , 1
#define __refract_has__builtin_memcpy , 1
#define __refract_has__builtin_memset , 1
#define __refract_has__builtin_nanf , 1
#define __refract_has__builtin_offsetof , 1
#define __refract_has__builtin_parity , 1
#define __refract_has__builtin_parityl , 1
#define __refract_has__builtin_parityll , 1
#define __refract_has__builtin_popcount , 1
#define __refract_has__builtin_popcountl , 1
#define __refract_has__builtin_popcountll , 1
#define __refract_has__builtin_unreachable , 1
