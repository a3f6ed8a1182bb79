#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// WGSL evaluates an expression of constants when it creates the shader, by stricter rules than at
// run time. An overflow or a division by zero is then an error, even in code that never runs. So we
// fold each such instruction that those rules allow, and for any other we put an operand in a named
// `let`, which makes it a run-time value.
//
//   Before:  %a: u32 = add 1u, 2u               After:  %constant: u32 = let 0u
//            %b: u32 = div.total %a, 0u                 %b: u32 = div.total 3u, %constant
//
// No literal can be an infinity or a NaN, so those are made from their bits at run time.
//
// Guarantees: no instruction that computes has only known operands; every constant is finite.
void HideConstants(ir::Module& module);
inline constexpr ir::Pass kHideConstants = {.name = "hide_constants",
                                            .run = HideConstants,
                                            .needs_no = ir::kForeignOps | ir::kOpsToPolyfill};

}  // namespace refract::wgsl_writer
