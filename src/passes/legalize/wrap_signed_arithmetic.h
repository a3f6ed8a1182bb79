#pragma once

#include "ir/module.h"

namespace refract::passes {

// Our add, sub, mul, neg and left shifts wrap. On signed integers C leaves that undefined, and its
// optimizers delete overflow tests, as do some Vulkan drivers. So they are done on unsigned bits.
//
//   Before:  %sum: i32 = add %a, 1i
//
//   After:   %bits: u32 = bitcast %a
//            %wrapped: u32 = add %bits, 1u
//            %sum: i32 = bitcast %wrapped
//
// Guarantees: none of those ops is signed; a chain of them stays unsigned throughout, and leaves
//             dead bitcasts behind.
void WrapSignedArithmetic(ir::Module& module);

}  // namespace refract::passes
