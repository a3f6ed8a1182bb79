#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// In OpenCL C every argument is a parameter of the kernel, including WGSL's resources. They keep
// their order, so the hidden ones come last.
//
//   Before:  entry compute @main {                After:  entry compute @main {
//              @data                                        @data in kernel_argument 0
//              %size hidden buffer_size                     %size hidden ... in kernel_argument 1
void AssignSlots(ir::Module& module);
inline constexpr ir::Pass kAssignSlots = {
    .name = "assign_opencl_slots", .run = AssignSlots, .clears = ir::kUnplacedArguments};

}  // namespace refract::opencl
