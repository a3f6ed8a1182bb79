// Declarations of const, override, let and var, at module scope and in functions.
#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Records what the name stands for in Context::variables.
void CheckVariable(Context& context, VariableId id);

void CheckAssertion(Context& context, ExpressionId condition);

}  // namespace refract::wgsl
