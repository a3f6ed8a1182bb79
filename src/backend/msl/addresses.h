// Facts about pointers that are kept in memory or as integers.
#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Adds Feature::kAddresses to the interface if a buffer's address could outlive a launch, or come
// from anywhere but an argument. It must see the source's own pointers, so it runs early.
void RequireAddresses(ir::Module& module);
inline constexpr ir::Pass kRequireAddresses = {"require_addresses", RequireAddresses};

}  // namespace refract::msl
