#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Metal and OpenCL C 1.2 have no generic pointers. We infer the space that each generic pointer
// really points into, and copy a function for each combination of spaces that it is called with.
//
//   Before:  %g: ptr<generic, f32> = pointer_cast %tile
//            %x: f32 = call @first, %g
//
//   After:   %x: f32 = call @first, %tile      (a copy that takes ptr<workgroup, f32>)
//
// Guarantees: no value is a generic pointer. A pointer that may be in several spaces becomes a u64
//             with a tag, and each access through it branches on the tag. The layout of memory is
//             unchanged. No atomic is left on private memory.
void ResolveGenericSpace(ir::Module& module);
inline constexpr ir::Pass kResolveGenericSpace = {
    .name = "resolve_generic_space",
    .run = ResolveGenericSpace,
    .clears = ir::kGenericPointers | ir::kPrivateAtomics,
    .adds = ir::kPointerLets | ir::kSignedWrapping};

}  // namespace refract::passes
