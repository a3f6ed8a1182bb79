#pragma once

#include "ir/module.h"

namespace refract::passes {

// A front end gives every C variable a `var`, which hides its value from folding and from the
// analysis of pointers. A load of a local whose address is not taken is replaced by the value that
// must be there. The IR has no phis, so where values meet, the load stays.
//
//   Before:  %n: ptr<function, u32> = var %size
//            %old: u32 = load %n
//            %last: u32 = sub %old, 1u
//
//   After:   %n: ptr<function, u32> = var %size
//            %last: u32 = sub %size, 1u
//
// Guarantees: only loads are removed, and no volatile ones; RemoveDeadCode takes the rest.
void PromoteLocals(ir::Module& module);

}  // namespace refract::passes
