#pragma once

#include "ir/module.h"

namespace refract::passes {

// A generic pointer lets an atomic reach private memory, where no target has one. Nothing else can
// see that memory, so a load and a store do.
//
//   Before:  %old: u32 = atomic_add %p, 1u
//
//   After:   %old: u32 = load %p
//            %new: u32 = add %old, 1u
//            store %p, %new
//
// Requires:   no pointer is generic.
void ExpandPrivateAtomics(ir::Module& module);

}  // namespace refract::passes
