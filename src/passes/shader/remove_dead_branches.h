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
// It must follow DescribeInterface, because a host's layout still has the resources that only those
// branches used. See KeepInterface.
void RemoveDeadBranches(ir::Module& module, const Options& options);
inline constexpr ir::Pass kRemoveDeadBranches = {
    .name = "remove_dead_branches", .run = RemoveDeadBranches, .adds = ir::kPointerLets};

}  // namespace refract::passes
