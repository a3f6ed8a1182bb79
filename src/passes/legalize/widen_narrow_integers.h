#pragma once

#include "ir/module.h"
#include "refract/options.h"

namespace refract::passes {

// A device may lack 8- and 16-bit integers. Each is then kept in a 32-bit one with the same value,
// so an op that can leave the narrow range is followed by a wrap back into it.
//
//   Before:  %sum: u8 = add %a, %b
//
//   After:   %1: u32 = add %a, %b
//            %sum: u32 = and %1, 255u
//
// Requires:   such integers are only in values and in private memory that keeps its own type, as
//             the pointer resolver leaves them; no vector has more than four lanes.
// Guarantees: no integer of a width that `features` lacks remains. Structs that held one have a new
//             layout.
void WidenNarrowIntegers(ir::Module& module, FeatureSet features);

}  // namespace refract::passes
