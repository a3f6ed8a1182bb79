// What the output must say because the same bytes can be seen in more than one way.
#pragma once

#include <string>

#include "backend/text/type_plan.h"
#include "ir/module.h"

namespace refract::opencl {

// A host may pass one buffer as two arguments. If their types differ, a C compiler assumes that
// they do not overlap, so those types become may_alias.
void LetArgumentsOverlap(const ir::Module& module, text::TypePlan& plan);

// The front end has put sizes and offsets into the code that take a pointer to have 64 bits. They
// matter where a host, a cast or a union sees the bytes of a type that holds pointers. This gives
// declarations that fail to build if such a pointer has another size, or else nothing.
std::string RequirePointerSizes(const ir::Module& module, const text::TypePlan& plan);

}  // namespace refract::opencl
