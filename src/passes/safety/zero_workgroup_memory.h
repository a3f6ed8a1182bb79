#pragma once

#include "ir/pass.h"

namespace refract::passes {

// WGSL promises that workgroup memory starts as zeros, but no target does. So each entry point
// begins by zeroing the variables that it uses, and then waits at a barrier. The invocations divide
// each array's elements among them. Overrides may decide how many there are of either.
//
// Guarantees: no global is `zeroed`; atomics are written with atomic stores. Above -O0, a variable
//             that the entry point overwrites first (see overwritten_memory.h) is left alone.
void ZeroWorkgroupMemory(ir::Module& module, const Options& options);
inline constexpr ir::Pass kZeroWorkgroupMemory = {
    .name = "zero_workgroup_memory",
    .run = ZeroWorkgroupMemory,
    .clears = ir::kZeroedMemory,
    .adds = ir::kStoredMatrices | ir::kStoredBools | ir::kEqualities};

}  // namespace refract::passes
