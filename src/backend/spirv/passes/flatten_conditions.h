#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// `&&` and `||` are branches. A driver removes such a branch if it holds only arithmetic, but not
// if it reads a uniform, as in `id.x < size.width && id.y < size.height`. That read is harmless
// where its address is a constant, so we make it unconditionally.
//
//   Before:  %both: bool = if %a {             After:  %height: u32 = load @height
//              %height: u32 = load @height             %b: bool = lt %y, %height
//              yield (lt %y, %height)                  %both: bool = select %a, %b, false
//            } else { yield false }
//
// Guarantees: nothing moves that has an index other than a constant, since the condition may be
//             all that keeps such an index in range.
void FlattenConditions(ir::Module& module);
inline constexpr ir::Pass kFlattenConditions = {.name = "flatten_conditions",
                                                .run = FlattenConditions};

}  // namespace refract::spirv
