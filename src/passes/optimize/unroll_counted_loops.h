#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Replaces a short loop that makes a known number of trips by that many copies of its body. Later
// passes then see the counter as a constant, so indices need no clamps and tests of it fold away.
//
//   Before:  %i: ptr<function, u32> = var 0u
//            loop { break_unless i < 2u; BODY } continuing { i += 1u }
//
//   After:   %i: ptr<function, u32> = var 0u
//            BODY; i = 1u; BODY; i = 2u
//
// The source's request to unroll raises the limit on the size, unless it asks for fewer copies than
// the loop makes trips. Such a loop is left to the driver, with its hint.
//
// Guarantees: a loop that has `dont_unroll`, a `continue` or a second `break` is left alone.
void UnrollCountedLoops(ir::Module& module);
inline constexpr ir::Pass kUnrollCountedLoops = {"unroll_counted_loops", UnrollCountedLoops};

}  // namespace refract::passes
