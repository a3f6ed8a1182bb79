#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// When NVIDIA's compiler inlines a function, it lets private arrays share memory if it finds that
// their lives do not overlap. It can miss the life of one that is reached through a pointer which
// also leads to another. So a function that makes such a pointer is marked never to be inlined.
//
//   Before:  func @f() { ... select %c, %a, %b }     After:  func @f() never_inline { ... }
void KeepArraysApart(ir::Module& module);
inline constexpr ir::Pass kKeepArraysApart = {
    .name = "keep_arrays_apart", .run = KeepArraysApart, .needs_no = ir::kGenericPointers};

}  // namespace refract::opencl
