#pragma once

#include "ir/pass.h"

namespace refract::passes {

// A device may lack 8- and 16-bit integers. We then hold each one in a 32-bit integer with the same
// value. After an op that can leave the narrow range, we wrap the result back into it.
//
//   Before:  %sum: u8 = add %a, %b
//
//   After:   %1: u32 = add %a, %b
//            %sum: u32 = and %1, 255u
//
// Requires:   narrow integers are only in values and in private memory that keeps its own type, as
//             PointerResolver leaves them; no vector has more than four lanes.
// Guarantees: no integer of a width that the device lacks remains. Structs that held one have a new
//             layout.
void WidenNarrowIntegers(ir::Module& module, const Options& options);
inline constexpr ir::Pass kWidenNarrowIntegers = {
    .name = "widen_narrow_integers",
    .run = WidenNarrowIntegers,
    .needs_no = ir::kRawPointers | ir::kKernelParameters | ir::kWideVectors,
    .clears = ir::kNarrowIntegers,
    .adds = ir::kForeignOps};

}  // namespace refract::passes
