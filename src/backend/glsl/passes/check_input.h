#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// A GLSL shader has one entry point, so this refuses a module that has several.
void RequireOneEntryPoint(ir::Module& module);
inline constexpr ir::Pass kRequireOneEntryPoint = {"require_one_entry_point", RequireOneEntryPoint};

// What only OpenCL C has. A SPIR-V shader may have scoped barriers too.
inline constexpr ir::Properties kKernelProperties =
    ir::kSourceProperties & ~ir::kShaderProperties & ~ir::Properties{ir::kScopedBarriers};

// No pass lowers a kernel's pointers and parameters for GLSL, so this refuses a kernel.
void RefuseKernels(ir::Module& module);
inline constexpr ir::Pass kRefuseKernels = {
    .name = "refuse_kernels", .run = RefuseKernels, .clears = kKernelProperties};

}  // namespace refract::glsl
