// Workarounds for kinds of parameter that drivers mishandle.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// Passes a pointer to the variable that holds a texture or sampler, in place of its value.
// SpecializePointerParameters must run afterwards. It copies the function for each such variable,
// which removes the parameter.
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

// Passes a pointer to a copy, in place of each argument that is or contains a matrix.
//
//   Before:  call @apply, %matrix
//   After:   call @apply, (var %matrix)     (whose body starts by loading the parameter)
void PassMatricesByPointer(ir::Module& module);
inline constexpr ir::Pass kPassMatricesByPointer = {.name = "pass_matrices_by_pointer",
                                                    .run = PassMatricesByPointer,
                                                    .needs_no = ir::kPointerArguments};

}  // namespace refract::workarounds
