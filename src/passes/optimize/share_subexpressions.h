#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Reuses the result of an earlier instruction that computes the same thing, and is still in scope.
//
//   Before:  %a: f32 = mul %x, %y
//            %b: f32 = mul %x, %y
//            %sum: f32 = add %a, %b
//
//   After:   %a: f32 = mul %x, %y
//            %sum: f32 = add %a, %a
//
// Guarantees: nothing that reads memory or other invocations is shared. Nor is a part of a value,
//             such as `v.x`, since that costs nothing and reads better than a name for it.
void ShareSubexpressions(ir::Module& module);
inline constexpr ir::Pass kShareSubexpressions = {"share_subexpressions", ShareSubexpressions};

}  // namespace refract::passes
