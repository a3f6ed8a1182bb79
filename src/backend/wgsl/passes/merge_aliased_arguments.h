#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// WGSL forbids a call to pass one variable twice if the callee writes it. Such a call goes to a
// copy of the callee that takes the variable once.
//
//   Before:  call @swap, %a, %a
//
//   After:   call @swap.1, %a
//
// Guarantees: no call has two equal pointer arguments; the module is pruned if it changed.
void MergeAliasedArguments(ir::Module& module);
inline constexpr ir::Pass kMergeAliasedArguments = {
    .name = "merge_aliased_arguments",
    .run = MergeAliasedArguments,
    .needs_no = ir::kPointerArguments | ir::kPointerLets};

}  // namespace refract::wgsl_writer
