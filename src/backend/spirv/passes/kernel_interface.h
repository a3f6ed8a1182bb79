#pragma once

#include "backend/common/interface.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract::spirv {

// An OpenCL kernel has parameters, and pointers that are values; a Vulkan shader has neither. This
// turns kernels into shaders, and records in `interface` where a host must put each argument.
// docs/vulkan-kernels.md has the layout. A module without kernels is left unchanged.
//
// Requires:   `interface` describes the module as it is now.
// Guarantees: no entry point has parameters, and every one has a workgroup size;
//             every pointer is a typed access path from a variable;
//             no value is or holds a union or a pointer;
//             nothing is in the constant or generic space;
//             no offset_global_id, global_offset or work_dimensions remains;
//             overrides stand for specialization constants, and may size workgroups and arrays.
void LowerKernels(ir::Module& module, const Options& options, Interface& interface);

}  // namespace refract::spirv
