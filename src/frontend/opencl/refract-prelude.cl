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
