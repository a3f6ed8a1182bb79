// What a name in the tree means.
#pragma once

#include <string_view>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// The module-scope declaration that a name means, if any. Gives up quietly if that was invalid.
DeclarationId FindDeclaration(Context& context, const Expression& name);

// The value of a const, override, let or parameter, or the reference to a var.
Operand CheckName(Context& context, const Expression& name);

// Says that the name is unknown, or else what it is instead of being `wanted`, as in "a type".
[[noreturn]] void FailName(Context& context, const Expression& name, std::string_view wanted);

void RequireNoTemplateList(Context& context, const Expression& name);

}  // namespace refract::wgsl
