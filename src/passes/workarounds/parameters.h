// Workarounds for kinds of parameter that drivers mishandle.
#pragma once

#include "ir/module.h"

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

// Passes a copy in a variable, where a parameter is a matrix or holds one.
//
//   Before:  call @apply, %matrix
//   After:   call @apply, (var %matrix)     (whose body starts by loading the parameter)
void PassMatricesByPointer(ir::Module& module);

}  // namespace refract::workarounds
