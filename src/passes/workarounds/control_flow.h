// Workarounds that rewrite control flow. vulkan_rows.h describes the faults.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// Invocations that leave a function by different returns need not reconverge in the caller, but
// they must reconverge after a switch that all of them entered. So this pass wraps the body in a
// switch with one case, and turns each return into a break.
//
//   Before:  if %c { return 1u }
//            return 2u
//
//   After:   switch 0u { default {
//              if %c { store %result, 1u; break }
//              store %result, 2u; break
//            } }
//            return (load %result)
//
// Guarantees: if any op in the module involves other invocations, a function that is not an entry
//             point returns only at its end.
void MergeReturns(ir::Module& module);
inline constexpr ir::Pass kMergeReturns = {.name = "merge_returns",
                                           .run = MergeReturns,
                                           .needs_no = ir::kForeignOps,
                                           .adds = ir::kEqualities};

// Renumbers the cases of a switch whose labels are about 2^31 or more apart, as unsigned numbers.
//
//   Before:  switch %x { case -1i {...} case 5i {...} default {...} }
//
//   After:   %a: u32 = select (eq %x, -1i), 1u, 0u
//            %b: u32 = select (eq %x, 5i), 2u, %a
//            switch %b { case 1u {...} case 2u {...} default {...} }
void RenumberWideSwitches(ir::Module& module);
inline constexpr ir::Pass kRenumberWideSwitches = {.name = "renumber_wide_switches",
                                                   .run = RenumberWideSwitches,
                                                   .needs_no = ir::kForeignOps,
                                                   .adds = ir::kEqualities};

// Some CPU drivers run a loop until its last lane is done. Lanes that left earlier keep only the
// values that pass through a phi. The drivers' optimizers make a phi for each variable that the
// loop writes, but only if the loop has an exit before any of its work. A `for` loop usually has
// one, and so does a loop with a countdown. This pass gives the others an exit that is never taken.
//
//   Before:  loop { store %last, (load %p); ... }
//
//   After:   %even = var 0u
//            loop {
//              if (eq (load %even), 1u) { break }
//              store %even, (add (load %even), 2u)
//              store %last, (load %p); ...
//            }
void AddIdleLoopExits(ir::Module& module);
inline constexpr ir::Pass kAddIdleLoopExits = {.name = "add_idle_loop_exits",
                                               .run = AddIdleLoopExits,
                                               .needs_no = ir::kForeignOps,
                                               .adds = ir::kEqualities};

}  // namespace refract::workarounds
