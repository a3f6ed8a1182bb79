#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// The WGSL front end makes workgroupUniformLoad a load between two barriers, all with one span. The
// output needs the builtin back, because only its result counts as uniform.
//
//   Before:  barrier workgroup_memory        After:  %n: u32 = call @workgroupUniformLoad, @count
//            %n: u32 = load @count
//            barrier workgroup_memory
//
// A view of a `buffer` is read word by word, and each word gets a call of its own.
//
// Requires: the source proved that the address of each such load is uniform.
void RestoreUniformLoads(ir::Module& module, const Options& options);
inline constexpr ir::Pass kRestoreUniformLoads = {.name = "restore_uniform_loads",
                                                  .run = RestoreUniformLoads,
                                                  .needs_no = ir::kPointerArguments,
                                                  .adds = ir::kIntrinsics};

}  // namespace refract::wgsl_writer
