#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// An OpenCL host chooses the workgroup size at launch, but a shader must state one. So a kernel
// takes it from specialization constants. A SPIR-V module has only one WorkgroupSize built-in, so
// there a kernel keeps the size that it requires only if all kernels require the same.
//
//   Before:  entry compute @k
//
//   After:   override @workgroup_size_x: u32 id 0 = 1u
//            entry compute @k workgroup_size @workgroup_size_x, ... {
//              _ hidden workgroup_size in specialization 0
//            }
void SpecializeWorkgroupSize(ir::Module& module, const Options& options);
inline constexpr ir::Pass kSpecializeWorkgroupSize = {.name = "specialize_workgroup_size",
                                                      .run = SpecializeWorkgroupSize,
                                                      .clears = ir::kLaunchTimeSizes,
                                                      .adds = ir::kOverrides};

}  // namespace refract::kernels
