#pragma once

#include "base/budget.h"
#include "ir/module.h"

namespace refract::passes {

// For a pass that can put a hundred instructions in the place of one, as for a matrix.
inline constexpr Budget kExpansionBudget(
    4'000'000, "spelling out the operations that the target lacks takes more instructions");

// Whether a target can write this op itself, given the instruction's ir::SpellingType.
using IsNative = bool (*)(ir::Op op, const ir::Type& type);

// Targets lack some of our ops, or give them another meaning. The op table knows how to compute
// those from simpler ones, and this pass does so until only native ops remain.
//
//   Before:  %q: u32 = div.total %a, %b
//
//   After:   %zero: bool = eq %b, 0u
//            %safe: u32 = select %zero, 1u, %b
//            %q: u32 = div %a, %safe
//
// Guarantees: every op left is native or has no expansion; control flow is unchanged; a harmless
//             constant divisor or shift count gets no guard.
void ExpandOps(ir::Module& module, IsNative is_native);

}  // namespace refract::passes
