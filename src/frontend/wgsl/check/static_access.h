#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Checks all that each entry point mentions, directly or not: that its stage may use it, and that
// no two resources share a binding.
void CheckStaticAccess(Context& context);

}  // namespace refract::wgsl
