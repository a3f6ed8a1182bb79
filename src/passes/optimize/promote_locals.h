#pragma once

#include "ir/pass.h"

namespace refract::passes {

// The front end gives each assigned C variable a `var`, which hides its value from folding and from
// pointer analysis. If a local's address is not taken, we replace a load of it by the value that it
// must hold. The IR has no phis, so a load stays where different values can reach it.
//
//   Before:  %n: ptr<function, u32> = var %size
//            %old: u32 = load %n
//            %last: u32 = sub %old, 1u
//
//   After:   %n: ptr<function, u32> = var %size
//            %last: u32 = sub %size, 1u
//
// Guarantees: only loads are removed, and no volatile ones. Unused vars and stores remain until
//             RemoveDeadCode runs.
void PromoteLocals(ir::Module& module);
inline constexpr ir::Pass kPromoteLocals = {"promote_locals", PromoteLocals};

// Does the same only where the value is a constant. The other variables, and the shapes of loops,
// stay as the source wrote them, so text output is still easy to read.
void PropagateConstants(ir::Module& module);
inline constexpr ir::Pass kPropagateConstants = {"propagate_constants", PropagateConstants};

}  // namespace refract::passes
