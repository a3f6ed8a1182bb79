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
// Guarantees: no such integer remains. Each is a vec2<u32>, and a vector of them is an array of
//             those. Atomics and subgroup ops on them are refused.
void EmulateInt64(ir::Module& module);

}  // namespace refract::passes
