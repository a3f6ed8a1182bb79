#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Checks the function that is the current declaration. If its body has errors, calls to it can
// still be checked.
void CheckFunction(Context& context);

}  // namespace refract::wgsl
