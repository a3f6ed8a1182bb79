#pragma once

#include "ir/module.h"

namespace refract::passes {

// WGSL forbids a store to change the padding in a buffer, and a target's store of a whole struct,
// array or matrix may. Such a store is split until no part has padding. A three-lane vector stays
// one store, which must write three lanes only.
//
// Guarantees: no store has the keep_padding flag; arrays are stored by loops, not unrolled.
void PreservePadding(ir::Module& module);

}  // namespace refract::passes
