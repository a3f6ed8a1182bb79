#pragma once

#include "ir/module.h"

namespace refract::spirv {

// A SPIR-V constant is all zeros or lists every element, and an instruction has room for only so
// many. One that is too long is stored as zeros, and then as its other parts.
//
//   Before:  %a: ptr<function, array<i32, 100000>> = var array<i32, 100000>(7i)
//
//   After:   %a: ptr<function, array<i32, 100000>> = var array<i32, 100000>()
//            %1: ptr<function, i32> = access %a, 0u
//            store %1, 7i
//
// Guarantees: no var or store has a constant that SPIR-V cannot spell.
void SplitLongConstants(ir::Module& module);

}  // namespace refract::spirv
