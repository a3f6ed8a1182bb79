// The floating-point format of BITS bits that the library is being compiled for.
#pragma once

#if BITS == 16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef half real;
typedef ushort ureal;
#define as_real as_half
#define as_ureal as_ushort
#define PRECISION 11
#elif BITS == 32
typedef float real;
typedef float2 real2;
typedef float3 real3;
typedef float4 real4;
typedef uint ureal;
typedef int sreal;
#define as_real as_float
#define as_ureal as_uint
#define PRECISION 24
#else
typedef double real;
typedef double2 real2;
typedef double3 real3;
typedef double4 real4;
typedef ulong ureal;
typedef long sreal;
#define as_real as_double
#define as_ureal as_ulong
#define PRECISION 53
#endif

#define FRACTION_BITS (PRECISION - 1)
#define MAX_EXPONENT ((1 << (BITS - PRECISION - 1)) - 1)  // Also the exponent's bias.
#define MIN_EXPONENT (1 - MAX_EXPONENT)

#define BIT(n) ((ureal)1 << (n))
#define SIGN_BIT BIT(BITS - 1)
#define HIDDEN_BIT BIT(FRACTION_BITS)
#define INFINITY_BITS (SIGN_BIT - HIDDEN_BIT)

#define FROM_BITS(bits) as_real((ureal)(bits))
// The exponent must be that of a normal number.
#define POWER_OF_TWO(exponent) FROM_BITS((ureal)((exponent) + MAX_EXPONENT) << FRACTION_BITS)
#define REAL_INFINITY FROM_BITS(INFINITY_BITS)
#define REAL_NAN FROM_BITS(INFINITY_BITS | HIDDEN_BIT >> 1)
