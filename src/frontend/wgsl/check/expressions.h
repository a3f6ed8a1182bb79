#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// The result may be a reference.
Operand CheckExpression(Context& context, ExpressionId id);
// The same, followed by the load rule.
Operand CheckValue(Context& context, ExpressionId id);

}  // namespace refract::wgsl
