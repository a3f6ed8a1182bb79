#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// The ops that have no spelling, and that this pass handles in place of their expansion.
inline constexpr ir::OpSet kPolyfilledOps = {Op::kFirstLeadingBit};

// Rewrites the ops that this version of GLSL lacks or has only in another form, with the tools of
// text/passes/polyfills.h. ES 3.00 has no functions on bits or exponents. In later versions, bit
// counts are signed and of low precision, and frexp gives both parts at once. In every version, min
// and max may return a NaN operand.
//
//   Before:  %n: u32 = count_one_bits %x
//
//   After:   %n: u32 = call @count_one_bits_u32, %x
void AddPolyfills(ir::Module& module, const Options& options);
inline constexpr ir::Pass kAddPolyfills = {
    .name = "add_glsl_polyfills",
    .run = AddPolyfills,
    .needs_no = ir::kForeignOps,
    .clears = ir::kOpsToPolyfill,
    .adds = ir::kUnpruned | ir::kIntrinsics | ir::kSignedWrapping | ir::kBoolLanes};

}  // namespace refract::glsl
