#pragma once

#include "ir/pass.h"

namespace refract::passes {

// The targets' optimisers assume that every loop ends, and from an endless loop they may conclude
// that a bounds check elsewhere is dead. So a loop that might not end gets a 64-bit countdown, held
// in two words. The loop then provably ends, although the countdown never runs out in practice.
//
// Guarantees: no loop has the `checked` flag. A counted loop (see counted_loop.h) gets no
//             countdown, and its step becomes a no-wrap op.
void BoundLoops(ir::Module& module);
inline constexpr ir::Pass kBoundLoops = {
    .name = "bound_loops", .run = BoundLoops, .clears = ir::kCheckedLoops};

// Whether the instruction is the `if` that leaves a loop when its countdown has run out.
bool IsCountdownExit(const ir::Module& module, const ir::Function& function, InstId inst);

// Ends the function with a return of zero if control can now reach its end. Call this after adding
// exits to loops: a loop that could only return may now finish, and an `unreachable` after it would
// let an optimiser assume that it never does.
void ReturnAtEnd(ir::Module& module, ir::Function& function);

}  // namespace refract::passes
