#pragma once

#include "ir/pass.h"

namespace refract::passes {

// OpenCL's size_t has 64 bits, which GPUs are slow at or lack, and the upper half is rarely needed.
// Where a result depends only on the low halves of 64-bit scalars, we compute it in 32 bits.
//
//   Before:  %i: u64 = convert %id
//            %next: u64 = add %i, 1u64
//            %index: u32 = convert %next
//
//   After:   %index: u32 = add %id, 1u
//
// Guarantees: every result is unchanged; no access has a 64-bit index. The 64-bit instructions that
//             are left unused remain until RemoveDeadCode runs.
void NarrowIntegers(ir::Module& module);
inline constexpr ir::Pass kNarrowIntegers = {"narrow_integers", NarrowIntegers};

}  // namespace refract::passes
