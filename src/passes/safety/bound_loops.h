#pragma once

#include "ir/module.h"

namespace refract::passes {

// The targets' optimisers assume that every loop ends, and from that they may conclude that a
// bounds check elsewhere is dead. A loop that might not end gets a 64-bit countdown, in two words,
// which makes it end in theory and never in practice.
//
// Guarantees: no loop is checked; one that counts to a bound that it must reach gets no countdown,
//             and its step becomes a no-wrap op.
void BoundLoops(ir::Module& module);

// For a function whose loops have gained exits. A loop that only ever returned can now end, and the
// function with it. `unreachable` would let an optimiser conclude that it does not.
void ReturnAtEnd(ir::Module& module, ir::Function& function);

}  // namespace refract::passes
