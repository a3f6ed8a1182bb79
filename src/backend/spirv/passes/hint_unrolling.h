#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// A GPU cannot index its registers, so a local array stays in slow memory if any index into it is
// known only at run time. Drivers decide to unroll by a loop's size, not by what unrolling would
// save. So if every index into a small array depends only on the counters of short loops, we ask
// for those loops to be unrolled.
//
//   Before:  %window: ptr<function, array<u32, 16>> = var
//            loop { ... %p: ptr<function, u32> = access %window, %i_and_15 ... }
//
//   After:   loop unroll { ... }
//
// We drop the source's own request to unroll a loop whose end depends on memory. Mesa would unroll
// it to its greatest possible number of iterations, and can then take minutes to compile it.
//
// Guarantees: only the flags of loops change; -O0 adds none.
void HintUnrolling(ir::Module& module, const Options& options);
inline constexpr ir::Pass kHintUnrolling = {.name = "hint_unrolling",
                                            .run = HintUnrolling,
                                            .needs_no = ir::kRawPointers | ir::kIndexedValues};

}  // namespace refract::spirv
