#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// Vulkan has no variable that holds the workgroup size, so an entry point uses its own constants.
//
//   Before:  %size: vec3<u32> = workgroup_size
//
//   After:   %size: vec3<u32> = construct 8u, 8u, 1u
//
// Requires:   if a function other than an entry point uses workgroup_size, all entry points have
//             the same size, as kernels do once they are lowered.
// Guarantees: no workgroup_size remains.
void InlineWorkgroupSize(ir::Module& module);
inline constexpr ir::Pass kInlineWorkgroupSize = {
    .name = "inline_workgroup_size",
    .run = InlineWorkgroupSize,
    .needs_no = ir::kKernelParameters | ir::kLaunchTimeSizes,
    .clears = ir::kWorkgroupSizeQueries};

}  // namespace refract::spirv
