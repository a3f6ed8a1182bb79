// Finds out whether a module keeps pointers in memory or turns them into integers.
#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Adds Feature::kAddresses to the interface if a buffer's address could outlive a launch, or could
// come from anywhere but an argument. It runs early, so that it sees only the source's own pointer
// operations and not those that later passes add.
void RequireAddresses(ir::Module& module);
inline constexpr ir::Pass kRequireAddresses = {"require_addresses", RequireAddresses};

}  // namespace refract::msl
