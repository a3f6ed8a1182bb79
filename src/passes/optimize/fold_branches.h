#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Replaces an `if` or a `switch` whose condition is known by the block that it takes, and removes
// the code that can then not be reached. It evaluates integers and bools to find the condition, but
// leaves those instructions as they are if anything else uses them.
//
//   Before:  if false { ... }
//            if true { return }
//            ...
//
//   After:   return
void FoldBranches(ir::Module& module);
inline constexpr ir::Pass kFoldBranches = {
    .name = "fold_branches", .run = FoldBranches, .adds = ir::kUnpruned};

// Does the same to one function, and returns whether that changed it.
bool FoldBranchesIn(ir::Module& module, ir::Function& function);

}  // namespace refract::passes
