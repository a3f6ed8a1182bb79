// Workarounds for kinds of parameter that drivers mishandle.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// Passes the variable that holds a texture or sampler, in place of its value.
// SpecializePointerParameters must follow: it then copies the function for each such variable, and
// the parameter is gone.
//
//   Before:  call @shade, (load @picture)
//   After:   call @shade, @picture          (whose body starts by loading the parameter)
//
// Requires: each texture or sampler is a parameter or is loaded from a global, as in both
//           languages.
void PassHandlesByPointer(ir::Module& module);
inline constexpr ir::Pass kPassHandlesByPointer = {.name = "pass_handles_by_pointer",
                                                   .run = PassHandlesByPointer,
                                                   .needs_no = ir::kKernelParameters,
                                                   .adds = ir::kPointerArguments};

// Passes a copy in a variable, where a parameter is a matrix or holds one.
//
//   Before:  call @apply, %matrix
//   After:   call @apply, (var %matrix)     (whose body starts by loading the parameter)
void PassMatricesByPointer(ir::Module& module);
inline constexpr ir::Pass kPassMatricesByPointer = {.name = "pass_matrices_by_pointer",
                                                    .run = PassMatricesByPointer,
                                                    .needs_no = ir::kPointerArguments};

}  // namespace refract::workarounds
