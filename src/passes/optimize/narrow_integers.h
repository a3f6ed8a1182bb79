#pragma once

#include "ir/module.h"

namespace refract::passes {

// OpenCL's size_t has 64 bits, which GPUs are slow at or lack, and most of them go unused. Where a
// result follows from the low halves of 64-bit scalars, it is computed from those.
//
//   Before:  %i: u64 = convert %id
//            %next: u64 = add %i, 1u64
//            %index: u32 = convert %next
//
//   After:   %index: u32 = add %id, 1u
//
// Guarantees: every result is the same; no access has a 64-bit index; RemoveDeadCode takes the
//             64-bit instructions that are left unused.
void NarrowIntegers(ir::Module& module);

}  // namespace refract::passes
