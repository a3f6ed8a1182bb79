#pragma once

#include "ir/module.h"

namespace refract::passes {

// Computes each lane of a vector of 64-bit integers by itself. Afterwards such vectors are only
// constructed from scalars, taken apart, and moved about whole, as arrays could be.
void ScalarizeInt64(ir::Module& module, ir::Function& function);

}  // namespace refract::passes
