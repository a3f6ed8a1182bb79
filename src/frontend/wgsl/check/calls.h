#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Checks a call of a function, a builtin or a value constructor. `is_statement` says that the
// result is discarded.
Operand CheckCall(Context& context, const Expression& expression, bool is_statement);

// Describes a call for a message, as in "name(f32, vec2<i32>)".
std::string DescribeCall(const Context& context, const Call& call);

}  // namespace refract::wgsl
