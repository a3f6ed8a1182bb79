// Facts about pointers that are kept in memory or as integers.
#pragma once

#include "ir/module.h"

namespace refract::msl {

// Whether a buffer's address could outlive a launch, or come from anywhere but an argument.
bool UsesAddresses(const ir::Module& module);

}  // namespace refract::msl
