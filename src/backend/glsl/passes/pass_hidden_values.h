#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// GLSL's instance index starts at 0 in every draw, and it cannot ask for a draw's first vertex. ES
// cannot ask for a texture's number of levels or samples either. The host gives these values in one
// uniform block, together with any hidden arguments that are the entry point's parameters.
//
//   Before:  %n: u32 = texture_levels (load @picture)
//
//   After:   %n: u32 = load (access @hidden, 0u)
//
//            entry fragment @main {
//              _ hidden texture_levels in block 0
//
// Requires:   each texture is loaded from a global in the function that uses it.
// Guarantees: the entry point has no parameters. AssignSlots gives the block its binding point.
void PassHiddenValues(ir::Module& module, const Options& options);
inline constexpr ir::Pass kPassHiddenValues = {
    .name = "pass_hidden_values",
    .run = PassHiddenValues,
    .needs_no = ir::kCheckedTexels | ir::kPointerArguments | ir::kPointerLets,
    .adds = ir::kUnplacedArguments | ir::kUnpruned};

}  // namespace refract::glsl
