#pragma once

#include "ir/module.h"

namespace refract::passes {

// WGSL forbids a store to change the padding in a buffer, but a target's store of a whole struct,
// array or matrix may change it. We split such a store until no part has padding. A three-lane
// vector stays one store, and the writer must make that store write only three lanes.
//
// Guarantees: no store has the keep_padding flag; arrays are stored by loops, not unrolled.
void PreservePadding(ir::Module& module);

}  // namespace refract::passes
