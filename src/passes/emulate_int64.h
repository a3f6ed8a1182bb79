#pragma once

#include "ir/module.h"

namespace refract::passes {

// A device may lack 64-bit integers, and size_t is one. What NarrowIntegers could not remove is
// computed on pairs of words.
//
//   Before:  %sum: u64 = add %a, %b
//
//   After:   %low: u32 = add %a_low, %b_low
//            %carry: bool = lt %low, %a_low
//            ...
//
// Requires:   memory that held 64-bit integers is words, as ResolvePointers leaves it.
// Guarantees: functions take and give vec2<u32> instead. Vectors of such integers, atomics and
//             switches stay as they are, for the writer to refuse.
void EmulateInt64(ir::Module& module);

}  // namespace refract::passes
