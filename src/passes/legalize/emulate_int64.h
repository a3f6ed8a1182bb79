#pragma once

#include "ir/pass.h"

namespace refract::passes {

// A device may lack 64-bit integers, but OpenCL C needs them, if only for size_t. This pass
// computes the ones that NarrowIntegers could not remove on pairs of 32-bit words.
//
//   Before:  %sum: u64 = add %a, %b
//
//   After:   %low: u32 = add %a_low, %b_low
//            %carry: bool = lt %low, %a_low
//            ...
//
// Requires:   memory that held 64-bit integers is declared as words, as PointerResolver leaves it.
// Guarantees: no 64-bit integer remains. Each becomes a vec2<u32>, and a vector of them becomes an
//             array of vec2<u32>. Atomics and subgroup ops on them are refused.
void EmulateInt64(ir::Module& module);
inline constexpr ir::Pass kEmulateInt64 = {
    .name = "emulate_int64",
    .run = EmulateInt64,
    .needs_no = ir::kRawPointers | ir::kKernelParameters | ir::kWideVectors | ir::kNarrowIntegers,
    .clears = ir::kWideIntegers,
    .adds = ir::kForeignOps | ir::kIndexedValues};

}  // namespace refract::passes
