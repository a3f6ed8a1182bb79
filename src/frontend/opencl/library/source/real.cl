// The builtins on floats, compiled once for each format: BITS is 16, 32 or 64.
//
// The code counts on no more than every target gives. Sums and products are rounded to nearest, and
// are neither fused nor reordered. mad may or may not be fused, division and sqrt may be off by a
// few ulp, and subnormals may be flushed, though results in double must not show it. Nothing in
// float needs a 64-bit type.
//
// A function that is not static is a builtin, or part of one, that the C++ side asks for by name.

#pragma OPENCL FP_CONTRACT OFF

// Each part builds on those before it.
// clang-format off
#include "format.h"
#include "encoding.cl"

#if BITS == 16
#include "half_fma.cl"  // Half's other builtins compute in float.
#else
#if BITS == 32
#include "coefficients_f32.h"
#else
#include "coefficients_f64.h"
#endif
#include "pair.cl"
#include "subnormal.cl"
#include "exact.cl"
#include "rounded.cl"
#include "narrow_formats.cl"
#include "common.cl"
#include "roots.cl"
#include "exponential.cl"
#include "logarithm.cl"
#include "power.cl"
#include "trigonometric.cl"
#include "inverse_trigonometric.cl"
#include "hyperbolic.cl"
#include "special.cl"
#endif
// clang-format on
