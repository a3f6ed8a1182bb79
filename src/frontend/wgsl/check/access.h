// Checks indexing, member access, `&` and `*`.
#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

Operand CheckIndex(Context& context, const Expression& index);
// A struct's member or a swizzle.
Operand CheckMember(Context& context, const Expression& member);

Operand AddressOf(Context& context, Operand reference, Span span);
Operand Dereference(Context& context, Operand pointer, Span span);

}  // namespace refract::wgsl
