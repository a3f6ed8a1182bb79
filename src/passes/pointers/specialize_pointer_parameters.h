#pragma once

#include "ir/pass.h"

namespace refract::passes {

// With logical addressing, a pointer argument must be a whole variable. So we copy a function for
// each root and access path that its pointer arguments have, and the copy repeats the accesses
// itself. Array indices are passed as arguments, so each is still evaluated once, where the address
// was taken.
//
//   Before:  %p: ptr<storage, f32> = access @data, %i
//            call @clear, %p
//
//   After:   call @clear.1, %i          (whose body starts with `access @data, %index`)
//
// Requires:   every pointer argument is a chain of access and let from a var, parameter or global.
// Guarantees: every pointer argument is a var or a parameter; the module is pruned if it changed.
void SpecializePointerParameters(ir::Module& module);
inline constexpr ir::Pass kSpecializePointerParameters = {
    .name = "specialize_pointer_parameters",
    .run = SpecializePointerParameters,
    .needs_no = ir::kRawPointers | ir::kCheckedIndices,
    .clears = ir::kPointerArguments};

}  // namespace refract::passes
