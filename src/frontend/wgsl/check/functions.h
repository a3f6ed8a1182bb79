#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Checks the current declaration. An error in its body does not keep it from being called.
void CheckFunction(Context& context);

}  // namespace refract::wgsl
