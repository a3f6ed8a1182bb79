#pragma once

#include "ir/pass.h"

namespace refract::hlsl {

// HLSL does not say which wave of its workgroup an invocation is in, nor how many there are, and
// Direct3D does not promise how it deals invocations to waves. So the waves count themselves when
// the entry point starts: one lane of each takes a number from a counter in workgroup memory.
// In a kernel the full waves go first, since OpenCL promises that a partly filled one is the last.
//
//   Before:  %id: u32 = subgroup_id
//
//   After:   <zero @wave_counter, and wait at a barrier>
//            store @subgroup_id, (subgroup_broadcast_first <atomic_add @wave_counter, 1u if
//            elected>) <wait at a barrier, and copy @wave_counter to @subgroup_count> %id: u32 =
//            load @subgroup_id
//
// Guarantees: no subgroup_id or subgroup_count remains.
void NumberWaves(ir::Module& module);
inline constexpr ir::Pass kNumberWaves = {
    .name = "number_waves", .run = NumberWaves, .adds = ir::kOpsToPolyfill | ir::kEqualities};

}  // namespace refract::hlsl
