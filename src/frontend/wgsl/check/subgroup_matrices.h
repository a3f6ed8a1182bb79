// The constructors and builtins of subgroup matrices. They take the forms that the proposal for
// WGSL has, and Dawn's forms where those differ.
#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

Operand ConstructSubgroupMatrix(Context& context, TypeId type, const Call& call);
Operand CheckSubgroupMatrixBuiltin(Context& context, const Call& call);

}  // namespace refract::wgsl
