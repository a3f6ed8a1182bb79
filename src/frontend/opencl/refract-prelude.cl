// OpenCL C that every unit sees, after Clang's opencl-c-base.h.

// Clang's own definition is not a constant expression, so it cannot initialize a table.
#undef NAN
#define NAN __builtin_bit_cast(float, 0x7fffffff)
