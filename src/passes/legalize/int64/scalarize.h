#pragma once

#include "ir/module.h"

namespace refract::passes {

// Splits each op on a vector of 64-bit integers into one op per lane. Afterwards such vectors are
// only constructed from scalars, taken apart and moved whole, so they can become arrays.
void ScalarizeInt64(ir::Module& module, ir::Function& function);

}  // namespace refract::passes
