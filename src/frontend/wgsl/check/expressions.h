#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// The result may be a reference.
Operand CheckExpression(Context& context, ExpressionId id);
// Checks the expression, and loads it if it is a reference.
Operand CheckValue(Context& context, ExpressionId id);

}  // namespace refract::wgsl
