#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// Several of GLSL's operators take fewer types than our ops do, so this pass rewrites the other
// uses.
//
//   and, or, xor   of bools, which have only the operators that may skip an operand
//   select         in ES 3.00, of lanes that are not floats
//   if             in ES 3.00, with a struct or an array as its result, since WebGL refuses that ?:
//   bitcast        of four halves or two doubles
//
//   Before:  %both: bool = and %a, %b
//
//   After:   %both: bool = select %a, %b, false
//
// The printer writes that as `a && b`, and knows to compute `b` first if it has an effect.
void NarrowOperators(ir::Module& module, const Options& options);
inline constexpr ir::Pass kNarrowOperators = {.name = "narrow_operators",
                                              .run = NarrowOperators,
                                              .needs_no = ir::kForeignOps,
                                              .clears = ir::kBoolLanes};

}  // namespace refract::glsl
