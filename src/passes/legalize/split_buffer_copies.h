#pragma once

#include "ir/pass.h"

namespace refract::passes {

// SPIR-V requires a struct or an array to have an explicit layout in a buffer, and forbids one
// elsewhere. It therefore has two types for it, and a value can have only the type without the
// layout. So we move whole structs and arrays to and from buffers piece by piece.
//
//   Before:  %light: Light = load %p
//
//   After:   %p0: ptr<storage, vec3<f32>> = access %p, 0u
//            %color: vec3<f32> = load %p0       (and so for %radius)
//            %light: Light = construct %color, %radius
//
// Guarantees: buffers are loaded and stored as scalars, vectors and matrices only; long arrays are
//             copied by loops.
void SplitBufferCopies(ir::Module& module);
inline constexpr ir::Pass kSplitBufferCopies = {
    .name = "split_buffer_copies",
    .run = SplitBufferCopies,
    .needs_no = ir::kRawPointers | ir::kKernelParameters | ir::kPaddedStores,
    .clears = ir::kBufferCopies,
    .adds = ir::kIndexedValues};

}  // namespace refract::passes
