#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// NVIDIA's driver (580) recognizes the swap of a 16-bit integer's bytes, and gives garbage for two
// such swaps side by side. It does not recognize one that adds.
//
//   Before:  %r: u16 = or (shl %x, 8), (shr %x, 8)
//
//   After:   %r: u16 = sub (add %left, %right), (and %left, %right)
//
// Guarantees: no `or` or `xor` joins a left and a right shift of 16-bit integers, whether or not
//             they are widened, masked or passed to a function on the way. The driver also follows
//             integers through results and memory, so in a module with 16-bit integers no `or` or
//             `xor` has an operand that was just shifted by 8 bits. If values that were shifted so
//             in both directions are handed on, none joins two values that were handed to it.
void DisguiseByteSwaps(ir::Module& module);
inline constexpr ir::Pass kDisguiseByteSwaps = {.name = "disguise_byte_swaps",
                                                .run = DisguiseByteSwaps,
                                                .needs_no = ir::kRawPointers | ir::kUnpruned};

}  // namespace refract::workarounds
