#pragma once

#include "ir/module.h"

namespace refract::msl {

// Workarounds that each rewrite one kind of arithmetic. metal_rows.h describes the faults.

// Adds an opaque zero to the dividend of a u32 division or remainder, unless the divisor is a
// constant power of two.
//
//   Before:  %r: u32 = rem %x, 3u          After:  %same: u32 = add %x, <an opaque zero>
//                                                  %r: u32 = rem %same, 3u
//
// Requires: total division is expanded, and integers are narrowed.
void DisguiseDividends(ir::Module& module);

// Computes the tanh of halves in single precision.
void WidenHalfTanh(ir::Module& module);

// Computes a clamp of floats as a minimum of a maximum.
void ExpandFloatClamp(ir::Module& module);

// Stores a whole vector of bools in place of one lane that is chosen at run time.
//
//   Before:  m[i] = b;                     After:  m = select(m, bool4(b), i == uint4(0, 1, 2, 3));
void SelectBoolLanes(ir::Module& module);

}  // namespace refract::msl
