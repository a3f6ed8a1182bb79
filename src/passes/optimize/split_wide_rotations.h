#pragma once

#include "ir/pass.h"

namespace refract::passes {

// SPIR-V has no rotation, so code rotates with two shifts and an `or`. On 64 bits, that takes
// NVIDIA's Vulkan driver six instructions where its GPUs need two. Hashes such as SHA-512 do little
// else, so we compute each half of the result with one shift.
//
//   Before:  %r: u64 = or (shr.masked %x, %n), (shl.masked %x, (sub 64, %n))
//
//   After:   %low: u32 = convert (shr.masked %x, %n)
//            %high: u32 = convert (shr.masked %x_with_halves_swapped, %n)
//            %r: u64 = bitcast (construct %low, %high)
//
// If bit 5 of the count is set, the halves first change places, so the shifts are by less than 32.
//
// Guarantees: every result is unchanged. The old shifts remain until RemoveDeadCode runs.
void SplitWideRotations(ir::Module& module);
inline constexpr ir::Pass kSplitWideRotations = {
    .name = "split_wide_rotations", .run = SplitWideRotations, .skips_shaders = true};

}  // namespace refract::passes
