#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Of a function, a builtin or a value constructor. A statement throws the result away.
Operand CheckCall(Context& context, const Expression& expression, bool is_statement);

// "name(f32, vec2<i32>)"
std::string DescribeCall(const Context& context, const Call& call);

}  // namespace refract::wgsl
