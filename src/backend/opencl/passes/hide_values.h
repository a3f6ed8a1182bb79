// These passes hide an integer from NVIDIA's optimizer where it would miscompile it. The integer
// goes through an identity function, which the writer defines with an empty `asm` statement.
#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// Hides the counters of the loops that passes/workarounds/wrapping_loops.h describes. The assembler
// sees through an empty `asm`, so those loops are also kept from being unrolled.
//
//   Before:  store %i, (sub %1, 1u)      After:  store %i, (call @hidden, (sub %1, 1u))
void HideWrappingCounters(ir::Module& module);
inline constexpr ir::Pass kHideWrappingCounters = {
    .name = "hide_wrapping_counters", .run = HideWrappingCounters, .needs_no = ir::kCheckedLoops};

// The optimizer turns a 64-bit sum of small products into a 32-bit dot product, and the other terms
// of the sum can overflow that.
//
//   Before:  %wide: i64 = convert %byte      After:  %wide: i64 = convert %byte
//            %p: i64 = mul %wide, 3i64               %p: i64 = mul (call @hidden, %wide), 3i64
void HideNarrowFactors(ir::Module& module);
inline constexpr ir::Pass kHideNarrowFactors = {"hide_narrow_factors", HideNarrowFactors};

}  // namespace refract::opencl
