#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// NVIDIA's driver (580) recognizes code that swaps the bytes of a 16-bit integer, and miscompiles
// two such swaps side by side. It does not recognize a swap that joins the halves by adding, so
// this pass rewrites `a | b` as `a + b - (a & b)`.
//
//   Before:  %r: u16 = or (shl %x, 8), (shr %x, 8)
//
//   After:   %r: u16 = sub (add %left, %right), (and %left, %right)
//
// Guarantees: no `or` or `xor` joins a left and a right shift of 16-bit integers, even if they are
//             widened, masked or passed to a function first. The driver also tracks integers
//             through function results and memory, so two more rules hold in a module that has
//             16-bit integers. No `or` or `xor` has an operand that was just shifted by 8 bits.
//             And if both left and right shifts by 8 are stored, passed or returned, no `or` or
//             `xor` joins two values that could have arrived that way.
void DisguiseByteSwaps(ir::Module& module);
inline constexpr ir::Pass kDisguiseByteSwaps = {.name = "disguise_byte_swaps",
                                                .run = DisguiseByteSwaps,
                                                .needs_no = ir::kRawPointers | ir::kUnpruned};

}  // namespace refract::workarounds
