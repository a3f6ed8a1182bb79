#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Metal's barriers order memory only among the threads that they wait for, and in OpenCL C a
// barrier with a scope is optional. So fences on either side of a plain barrier provide the scope.
//
//   Before:  barrier storage_memory device_scope      After:  fence storage_memory device_scope
//                                                             barrier storage_memory
//                                                             fence storage_memory device_scope
//
// Guarantees: only fences have a scope flag.
void SplitWideBarriers(ir::Module& module);
inline constexpr ir::Pass kSplitWideBarriers = {
    .name = "split_wide_barriers", .run = SplitWideBarriers, .clears = ir::kScopedBarriers};

}  // namespace refract::passes
