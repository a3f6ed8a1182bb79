#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// OpenCL C has no vectors of bools. Its comparisons give masks, which are vectors of ints that are
// -1 or 0, and the writer prints a vector of bools as such a mask. One lane of a mask is not a
// bool, so this pass rewrites each read or write of a single lane, and every conversion to bools or
// from a vector of them. The `select` below costs nothing, because the writer prints it as just %v.
//
//   Before:  %b: bool = extract %v, 1u      After:  %1: vec2<i32> = select %v, <-1>, <0>
//                                                   %2: i32 = extract %1, 1u
//                                                   %b: bool = ne %2, 0i
//
// A store to one lane becomes a store of the whole vector, as WGSL allows.
void UseMasksForBoolLanes(ir::Module& module);
inline constexpr ir::Pass kUseMasksForBoolLanes = {
    .name = "use_masks_for_bool_lanes",
    .run = UseMasksForBoolLanes,
    .needs_no = ir::kForeignOps | ir::kPointerLets | ir::kCheckedIndices | ir::kIndexedConstants,
    .clears = ir::kBoolLanes,
    .adds = ir::kEqualities};

}  // namespace refract::opencl
