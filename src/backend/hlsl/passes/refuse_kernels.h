#pragma once

#include "ir/pass.h"

namespace refract::hlsl {

// What only kernels have, and no pass of this target removes.
inline constexpr ir::Properties kOnlyInKernels =
    ir::kBackEndProperties & ir::kSourceProperties & ~ir::kShaderProperties & ~ir::kScopedBarriers;

// The other passes and the writer take only shaders, so this refuses a module with a kernel.
void RefuseKernels(ir::Module& module);
inline constexpr ir::Pass kRefuseKernels = {
    .name = "refuse_kernels_for_hlsl", .run = RefuseKernels, .clears = kOnlyInKernels};

}  // namespace refract::hlsl
