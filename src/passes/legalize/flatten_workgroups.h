#pragma once

#include "ir/pass.h"

namespace refract::passes {

// OpenCL promises that only the last subgroup of a workgroup is partly filled. But a driver may
// start a new subgroup with each row. So we declare every workgroup as one long row, and work out
// the ids that an invocation would have had in the real shape.
//
//   Before:  %id: vec3<u32> = local_id
//
//   After:   %i: u32 = local_index
//            %id: vec3<u32> = construct (rem %i, x), (rem (div %i, x), y), (div (div %i, x), y)
//
// An entry point keeps its size in the IR, since that is the size that hosts must be told. A writer
// that finds kFlatWorkgroups declares the product of the three sides.
//
// Guarantees: no local_id or global_id remains, and a shader's subgroup_count is at least the
//             number that the workgroup fills.
void FlattenWorkgroups(ir::Module& module);
inline constexpr ir::Pass kFlattenWorkgroups = {
    .name = "flatten_workgroups",
    .run = FlattenWorkgroups,
    .needs_no = ir::kLaunchQueries | ir::kLaunchTimeSizes,
    .adds = ir::kFlatWorkgroups | ir::kWorkgroupSizeQueries | ir::kForeignOps | ir::kOpsToPolyfill};

// Whether a compute stage could tell how its invocations are divided among subgroups.
bool IfWorkgroupsUseSubgroups(const ir::Module& module, const Options& options);

inline bool HasFlatWorkgroups(const ir::Module& module) {
  return (module.properties & ir::kFlatWorkgroups) != 0;
}

}  // namespace refract::passes
