#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Through a generic pointer, an atomic can reach private memory, where no target supports atomics.
// No other invocation can see that memory, so a plain load and store are enough.
//
//   Before:  %old: u32 = atomic_add %p, 1u
//
//   After:   %old: u32 = load %p
//            %new: u32 = add %old, 1u
//            store %p, %new
void ExpandPrivateAtomics(ir::Module& module);
inline constexpr ir::Pass kExpandPrivateAtomics = {
    .name = "expand_private_atomics",
    .run = ExpandPrivateAtomics,
    .needs_no = ir::kGenericPointers | ir::kRawPointers | ir::kSequentialOrder,
    .clears = ir::kPrivateAtomics,
    .adds = ir::kEqualities | ir::kSignedWrapping};

}  // namespace refract::passes
