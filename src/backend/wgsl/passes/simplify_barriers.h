#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// WGSL has no fences, and each of its barriers orders one kind of memory for one workgroup.
//
//   Before:  fence storage_memory device_scope        After:  ...
//            ...                                              barrier workgroup_memory
//            barrier workgroup_memory                         barrier storage_memory
//
// The barriers do the fences' work. That is enough unless a program can observe a fence or a
// barrier's scope through its atomics, and then it is refused: see needed_fences.h.
//
// It also refuses a shader's barrier that WGSL's uniformity analysis would reject.
void SimplifyBarriers(ir::Module& module);
inline constexpr ir::Pass kSimplifyBarriers = {
    .name = "simplify_barriers", .run = SimplifyBarriers, .clears = ir::kScopedBarriers};

}  // namespace refract::wgsl_writer
