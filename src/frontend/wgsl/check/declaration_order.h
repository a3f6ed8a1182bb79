#pragma once

#include <vector>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Fills Context::module_scope, and returns the declarations so that each comes after those that it
// mentions. Otherwise they keep the source's order. Reports repeated names and cycles.
std::vector<DeclarationId> OrderDeclarations(Context& context);

}  // namespace refract::wgsl
