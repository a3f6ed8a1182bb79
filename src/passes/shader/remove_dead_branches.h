#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Overrides often switch parts of a shader off. Once they have their values, this removes the
// branches that cannot run and whatever only those used, so that the output asks for no feature or
// binding on their account.
//
//   Before:  %texture: texture<2d, f32> = load @shadows
//            if false { ... }
//            if true { return }
//            ...
//
//   After:   return
//
// WebGPU derives a layout from what the source mentions, so this pass must follow
// DescribeInterface. A resource that is no longer used keeps its argument, which is marked as dead.
// SPIR-V and MSL leave it out. The other targets still mention it, because their hosts can take the
// layout from the code.
void RemoveDeadBranches(ir::Module& module, const Options& options);
inline constexpr ir::Pass kRemoveDeadBranches = {
    .name = "remove_dead_branches", .run = RemoveDeadBranches, .adds = ir::kPointerLets};

}  // namespace refract::passes
