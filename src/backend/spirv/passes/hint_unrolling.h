#pragma once

#include "ir/module.h"

namespace refract::spirv {

// A GPU cannot index its registers, so a local array stays in memory while any index into it is
// known only at run time. Drivers unroll by the size of a loop, not by what unrolling would save.
// So where every index into a small array depends only on the counters of short loops, we ask for
// those loops to be unrolled.
//
//   Before:  %window: ptr<function, array<u32, 16>> = var
//            loop { ... %p: ptr<function, u32> = access %window, %i_and_15 ... }
//
//   After:   loop unroll { ... }
//
// The source's own request is dropped where memory decides when the loop ends. Mesa would unroll
// that loop to the most trips that it could ever make, and can then take minutes to compile it.
//
// Requires:   every pointer is a typed access path.
// Guarantees: only the flags of loops change.
void HintUnrolling(ir::Module& module);

}  // namespace refract::spirv
