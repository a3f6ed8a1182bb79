#pragma once

#include "ir/pass.h"

namespace refract::hlsl {

// HLSL's ?: takes no struct or array, so a choice between two of them goes through a variable.
//
//   Before:  %r: $Pair = if %c { yield %a } else { yield %b }
//
//   After:   %chosen: ptr<function, $Pair> = var
//            if %c { store %chosen, %a } else { store %chosen, %b }
//            %r: $Pair = load %chosen
//
// Guarantees: no `if` gives a struct or an array.
void BranchOnAggregates(ir::Module& module);
inline constexpr ir::Pass kBranchOnAggregates = {"branch_on_aggregates", BranchOnAggregates};

}  // namespace refract::hlsl
