#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// A workgroup's size and an array's count must be constants, so they cannot be computed by
// instructions. This rewrites those that depend on overrides with the few ops that OpSpecConstantOp
// allows, which have no floats or vectors, and refuses the others.
//
//   Before:  entry compute @main workgroup_size max<i32>(@n, 4i), 1i, 1i
//
//   After:   entry compute @main workgroup_size
//                convert<u32>(select<i32>(lt<bool>(@n, 4i), 4i, @n)), 1u, 1u
//
// Guarantees: such a size is a u32, and so are the other sides of its workgroup.
void SpecializeKeptSizes(ir::Module& module, const Options& options);
inline constexpr ir::Pass kSpecializeKeptSizes = {
    .name = "specialize_kept_sizes", .run = SpecializeKeptSizes, .adds = ir::kOverrides};

}  // namespace refract::spirv
