// Value constructors: a type called as a function.
#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

Operand Construct(Context& context, TypeId type, const Call& call);

// For `vec3`, `mat2x2` or `array` without a template list.
Operand ConstructInferred(Context& context, const Predeclared& generator, const Call& call);

}  // namespace refract::wgsl
