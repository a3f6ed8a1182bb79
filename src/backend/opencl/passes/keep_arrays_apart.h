#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// When NVIDIA's compiler inlines a function, it lets private arrays share memory if their lifetimes
// do not overlap. It can miss a use of an array through a pointer that may also point to another
// array. So this pass marks each function that makes such a pointer as never to be inlined.
//
//   Before:  func @f() { ... select %c, %a, %b }     After:  func @f() never_inline { ... }
void KeepArraysApart(ir::Module& module);
inline constexpr ir::Pass kKeepArraysApart = {
    .name = "keep_arrays_apart", .run = KeepArraysApart, .needs_no = ir::kGenericPointers};

}  // namespace refract::opencl
