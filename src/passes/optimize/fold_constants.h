#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Evaluates instructions whose operands are known, takes the branch that a known condition picks,
// and drops integer arithmetic and conversions that change nothing.
//
//   Before:  %bytes: u32 = mul 0u, 4u
//            %sum: u32 = add %i, %bytes
//            return %sum
//
//   After:   return %i
//
// Guarantees: a result that is undefined or not finite is left for run time; no identity such as x
//             + 0 == x is applied to floats.
void FoldConstants(ir::Module& module);
inline constexpr ir::Pass kFoldConstants = {
    .name = "fold_constants", .run = FoldConstants, .adds = ir::kUnpruned};

}  // namespace refract::passes
