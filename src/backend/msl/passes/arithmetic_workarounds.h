#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Workarounds that each rewrite one kind of arithmetic. metal_rows.h describes the faults.

// Adds an opaque zero to the dividend of a u32 division or remainder, unless the divisor is a
// constant power of two.
//
//   Before:  %r: u32 = rem %x, 3u          After:  %same: u32 = add %x, <an opaque zero>
//                                                  %r: u32 = rem %same, 3u
void DisguiseDividends(ir::Module& module);
inline constexpr ir::Pass kDisguiseDividends = {
    .name = "disguise_dividends", .run = DisguiseDividends, .needs_no = ir::kForeignOps};

// Computes the tanh of halves in single precision.
void WidenHalfTanh(ir::Module& module);
inline constexpr ir::Pass kWidenHalfTanh = {
    .name = "widen_half_tanh", .run = WidenHalfTanh, .needs_no = ir::kWideVectors};

// Computes a clamp of floats as min(max(x, low), high).
void ExpandFloatClamp(ir::Module& module);
inline constexpr ir::Pass kExpandFloatClamp = {
    .name = "expand_float_clamp", .run = ExpandFloatClamp, .needs_no = ir::kForeignOps};

// Stores a whole vector of bools in place of one lane that is chosen at run time.
//
//   Before:  m[i] = b;                     After:  m = select(m, bool4(b), i == uint4(0, 1, 2, 3));
void SelectBoolLanes(ir::Module& module);
inline constexpr ir::Pass kSelectBoolLanes = {.name = "select_bool_lanes",
                                              .run = SelectBoolLanes,
                                              .needs_no = ir::kCheckedIndices | ir::kPointerLets};

}  // namespace refract::msl
