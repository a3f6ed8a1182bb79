// Resolves the names in the tree.
#pragma once

#include <string_view>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Returns the module-scope declaration that a name refers to, if any. If that declaration was
// invalid, throws CheckError without reporting a second error.
DeclarationId FindDeclaration(Context& context, const Expression& name);

// The value of a const, override, let or parameter, or the reference to a var.
Operand CheckName(Context& context, const Expression& name);

// Reports that the name is unknown, or is the wrong kind of thing. `wanted` is the right kind, such
// as "a type".
[[noreturn]] void FailName(Context& context, const Expression& name, std::string_view wanted);

void RequireNoTemplateList(Context& context, const Expression& name);

}  // namespace refract::wgsl
