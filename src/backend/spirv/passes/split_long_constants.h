#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// A SPIR-V constant is either all zeros or lists every element, and an instruction holds at most
// about 65,000 of them. For a longer constant we store zeros, and then store each part that is not
// zero.
//
//   Before:  %a: ptr<function, array<i32, 100000>> = var array<i32, 100000>(7i)
//
//   After:   %a: ptr<function, array<i32, 100000>> = var array<i32, 100000>()
//            %1: ptr<function, i32> = access %a, 0u
//            store %1, 7i
//
// Guarantees: no var or store has a constant that SPIR-V cannot spell.
void SplitLongConstants(ir::Module& module);
inline constexpr ir::Pass kSplitLongConstants = {.name = "split_long_constants",
                                                 .run = SplitLongConstants,
                                                 .needs_no = ir::kRawPointers,
                                                 .adds = ir::kBufferCopies};

}  // namespace refract::spirv
