// Finds what the output must declare because a program can view the same bytes as several types.
#pragma once

#include <string>

#include "backend/text/type_plan.h"
#include "ir/module.h"

namespace refract::opencl {

// A host may pass one buffer as two arguments. If their types differ, a C compiler assumes that
// they do not overlap, so those types become may_alias.
void LetArgumentsOverlap(const ir::Module& module, text::TypePlan& plan);

// The front end computed sizes and offsets for 64-bit pointers. That matters wherever the host, a
// cast or a union can see the bytes of a type that holds pointers. This returns declarations that
// fail to compile if such a pointer has another size, or "" if the module has no such type.
std::string RequirePointerSizes(const ir::Module& module, const text::TypePlan& plan);

}  // namespace refract::opencl
