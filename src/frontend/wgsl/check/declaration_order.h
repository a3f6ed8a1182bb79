#pragma once

#include <vector>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Fills Context::module_scope, and lists each declaration after those that it mentions, but
// otherwise in the source's order. Reports repeated names and cycles.
std::vector<DeclarationId> OrderDeclarations(Context& context);

}  // namespace refract::wgsl
