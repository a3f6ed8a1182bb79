#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// An OpenCL host chooses the workgroup size at launch, but a Vulkan shader must state one. A module
// has only one WorkgroupSize built-in, so unless all kernels require the same size, all of them
// take it from specialization constants.
//
//   Before:  entry compute @k
//
//   After:   override @workgroup_size_x: u32 id 0 = 1u
//            entry compute @k workgroup_size @workgroup_size_x, ... {
//              _ hidden workgroup_size in specialization 0
//            }
void SpecializeWorkgroupSize(ir::Module& module);
inline constexpr ir::Pass kSpecializeWorkgroupSize = {.name = "specialize_workgroup_size",
                                                      .run = SpecializeWorkgroupSize,
                                                      .clears = ir::kLaunchTimeSizes,
                                                      .adds = ir::kOverrides};

}  // namespace refract::spirv
