#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// OpenCL trusts a kernel to reach each barrier with all its work-items, but WGSL wants proof. Where
// its analysis finds none, we make every invocation pass through all the code that leads to a
// barrier. One that the source would not send there skips the work, but still meets the barriers.
// It keeps a number that says where it is to go on, and 0 while it is running.
//
//   Before:  if %c {              After:  if running { store %waits_for, (select %c, 0u, 1u) }
//              call @work                 if running { call @work }
//              barrier                    barrier
//            }                            if waits_for == 1u { store %waits_for, 0u }
//
// A loop with a barrier repeats while any invocation is running, which workgroupUniformLoad tells
// them all. We never assume that a condition is the same for all invocations: it need not be, if
// the barrier behind it is not reached.
//
// Guarantees: WGSL's uniformity analysis accepts each kernel. One that it accepted is unchanged.
void MakeBarriersUniform(ir::Module& module);
inline constexpr ir::Pass kMakeBarriersUniform = {
    .name = "make_barriers_uniform",
    .run = MakeBarriersUniform,
    .needs_no = ir::kScopedBarriers | ir::kPointerArguments | ir::kPointerLets | ir::kRawPointers,
    .adds = ir::kIntrinsics | ir::kEqualities,
    .skips_shaders = true};

}  // namespace refract::wgsl_writer
