#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// A bool has four bytes in the IR and one in C, so the IR does not know the C layout of a type that
// holds one. The workarounds `struct_gaps` and `three_lane_constants` need that layout. So all
// bools in memory become u32s if a struct holds a bool beside an aggregate or a three-lane vector,
// or if an array holds three-lane vectors of bools.
//
//   Before:  %hit: bool = load %p      After:  %1: u32 = load %p
//                                              %hit: bool = convert %1
//
// Guarantees: a module without such a type stays as it is.
void WidenStoredBools(ir::Module& module);
inline constexpr ir::Pass kWidenStoredBools = {
    .name = "widen_stored_bools",
    .run = WidenStoredBools,
    .needs_no = ir::kZeroedMemory | ir::kIndexedConstants | ir::kPointerLets,
    .clears = ir::kStoredBools};

}  // namespace refract::opencl
