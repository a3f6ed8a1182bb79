// Function bodies: their control flow, and WGSL's behavior analysis.
#pragma once

#include <span>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// For an entry point, `outputs` are the globals that `return` stores to.
void CheckBody(Context& context, const Declaration& function, TypeId result,
               std::span<const ir::GlobalId> outputs);

}  // namespace refract::wgsl
