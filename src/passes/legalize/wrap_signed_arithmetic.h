#pragma once

#include "ir/pass.h"

namespace refract::passes {

// The IR's add, sub, mul, neg and left shifts wrap. In C, signed overflow is undefined, so the
// targets' optimizers, and some Vulkan drivers, delete tests for it. We therefore do these ops on
// unsigned integers.
//
//   Before:  %sum: i32 = add %a, 1i
//
//   After:   %bits: u32 = bitcast %a
//            %wrapped: u32 = add %bits, 1u
//            %sum: i32 = bitcast %wrapped
//
// Guarantees: none of those ops is signed. A chain of them stays unsigned throughout, which leaves
//             unused bitcasts for RemoveDeadCode.
void WrapSignedArithmetic(ir::Module& module);
inline constexpr ir::Pass kWrapSignedArithmetic = {.name = "wrap_signed_arithmetic",
                                                   .run = WrapSignedArithmetic,
                                                   .needs_no = ir::kForeignOps,
                                                   .clears = ir::kSignedWrapping};

}  // namespace refract::passes
