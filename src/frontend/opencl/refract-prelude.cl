// OpenCL C that every unit sees. As a system header, it lets a kernel repeat its typedefs.
#pragma clang system_header

#include "opencl-c-base.h"

// Clang's own definition is not a constant expression, so it cannot initialize a table.
#undef NAN
#define NAN __builtin_bit_cast(float, 0x7fffffff)
