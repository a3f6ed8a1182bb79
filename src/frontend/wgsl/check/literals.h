#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

Operand CheckLiteral(Context& context, const Expression& literal);

}  // namespace refract::wgsl
