#pragma once

#include <span>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Checks everything that each entry point mentions, directly or through calls: that its stage may
// use it, and that no two resources share a binding. `order` lists declarations before their uses.
void CheckStaticAccess(Context& context, std::span<const DeclarationId> order);

}  // namespace refract::wgsl
