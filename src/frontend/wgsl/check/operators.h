// The unary and binary operators, except && and ||, which are in expressions.cc.
#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

Operand ApplyUnary(Context& context, TokenKind op, const Operand& operand, Span span);
Operand ApplyBinary(Context& context, TokenKind op, Operand left, Operand right, Span span);

}  // namespace refract::wgsl
