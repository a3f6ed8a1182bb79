#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// Rewrites the ops that OpenCL C 1.2 has only in another form, with the tools of
// text/passes/polyfills.h. For example, it has no atomic load or store, it cannot index a vector,
// and its subgroup functions take only scalars.
//
//   Before:  %x: u32 = atomic_load %p           After:  %x: u32 = atomic_or %p, 0u
//            %y: f32 = extract %v, %x                   %y: f32 = call @lane_f32x4, %v, %x
void AddPolyfills(ir::Module& module);
inline constexpr ir::Pass kAddPolyfills = {
    .name = "add_opencl_polyfills",
    .run = AddPolyfills,
    .needs_no = ir::kForeignOps | ir::kCheckedIndices | ir::kBoolLanes,
    .clears = ir::kOpsToPolyfill,
    .adds = ir::kUnpruned | ir::kLaunchQueries | ir::kWorkgroupSizeQueries | ir::kNarrowIntegers |
            ir::kIntrinsics};

}  // namespace refract::opencl
