// Workarounds for subgroup operations. vulkan_rows.h describes the faults.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// In SPIR-V, a shuffle from a lane outside the subgroup gives an undefined value, which a driver
// may treat as a different value at each use. After this pass, such a shuffle gives the value of
// some lane in the subgroup.
//
//   Before:  %r: f32 = subgroup_shuffle %x, %lane
//   After:   %r: f32 = subgroup_shuffle %x, (and %lane, (sub subgroup_size, 1u))
void KeepShufflesInSubgroup(ir::Module& module);
inline constexpr ir::Pass kKeepShufflesInSubgroup = {.name = "keep_shuffles_in_subgroup",
                                                     .run = KeepShufflesInSubgroup,
                                                     .needs_no = ir::kForeignOps};

// A minimum or maximum is the same in every lane, so a second one changes nothing.
//
//   Before:  %r: u32 = subgroup_max (subgroup_min %x)
//   After:   %r: u32 = subgroup_min %x
void CollapseSubgroupMinMax(ir::Module& module);
inline constexpr ir::Pass kCollapseSubgroupMinMax = {"collapse_subgroup_min_max",
                                                     CollapseSubgroupMinMax};

// Guarantees: no subgroup_broadcast has f16; its bits are sent in a u32.
void BroadcastHalvesAsWords(ir::Module& module);
inline constexpr ir::Pass kBroadcastHalvesAsWords = {"broadcast_halves_as_words",
                                                     BroadcastHalvesAsWords};

}  // namespace refract::workarounds
