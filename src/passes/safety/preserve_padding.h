#pragma once

#include "ir/pass.h"

namespace refract::passes {

// WGSL forbids a store to change the padding in a buffer, but a target's store of a whole struct,
// array or matrix may change it. We split such a store until no part has padding. A three-lane
// vector stays one store, and the writer must make that store write only three lanes.
//
// Guarantees: no store has the keep_padding flag; arrays are stored by loops, not unrolled.
void PreservePadding(ir::Module& module);
inline constexpr ir::Pass kPreservePadding = {
    .name = "preserve_padding",
    .run = PreservePadding,
    .clears = ir::kPaddedStores,
    .adds = ir::kBufferCopies | ir::kIndexedValues | ir::kIndexedConstants};

}  // namespace refract::passes
