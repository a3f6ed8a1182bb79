#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// Vulkan knows nothing of a launch's global offset or its number of dimensions, so a kernel reads
// them from hidden variables.
//
//   Before:  %n: u32 = work_dimensions
//
//   After:   global @work_dimensions: ptr<private, u32> hidden work_dimensions
//            %n: u32 = load @work_dimensions
//
// With Options::split_launches, a dispatch may be only part of the launch. We then add the
// dispatch's first workgroup to the ids, and take the number of workgroups from the host.
void ReadLaunchFromVariables(ir::Module& module, const Options& options);
inline constexpr ir::Pass kReadLaunchFromVariables = {.name = "read_launch_from_variables",
                                                      .run = ReadLaunchFromVariables,
                                                      .clears = ir::kLaunchQueries,
                                                      .adds = ir::kWorkgroupSizeQueries};

}  // namespace refract::kernels
