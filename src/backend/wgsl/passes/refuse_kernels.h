#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// No later pass of this target can take raw pointers, or the rest of what only kernels have.
void RefuseKernels(ir::Module& module);
inline constexpr ir::Pass kRefuseKernels = {
    .name = "refuse_kernels",
    .run = RefuseKernels,
    .clears = ir::kSourceProperties & ~(ir::kShaderProperties | ir::kScopedBarriers)};

}  // namespace refract::wgsl_writer
