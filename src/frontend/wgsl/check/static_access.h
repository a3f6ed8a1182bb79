#pragma once

#include <span>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Checks all that each entry point mentions, directly or not: that its stage may use it, and that
// no two resources share a binding. In `order`, declarations come before their uses.
void CheckStaticAccess(Context& context, std::span<const DeclarationId> order);

}  // namespace refract::wgsl
