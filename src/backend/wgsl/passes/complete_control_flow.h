#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// WGSL judges control flow by its form alone. It has no `unreachable`, every loop needs a way out,
// and a function with a result must not seem to reach its end.
//
//   Before:  loop {             After:  loop {
//              call @work                 break_unless true
//            }                            call @work
//            unreachable                }
//                                       return 0u
void CompleteControlFlow(ir::Module& module);
inline constexpr ir::Pass kCompleteControlFlow = {
    .name = "complete_control_flow", .run = CompleteControlFlow, .needs_no = ir::kIntrinsics};

}  // namespace refract::wgsl_writer
