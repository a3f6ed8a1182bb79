#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// Old versions of lavapipe allow all the loops of an invocation 65,535 trips together. After that
// they leave each loop at the end of its first trip, and nothing can give them more. So as an
// invocation ends it tries one more short loop, and tells the host if that was cut short.
//
//   Before:  entry @main
//
//   After:   func @check_loops() {
//              <count trips up to 4 + (load @loop_report)>
//              if <fewer than 4 were made> { store @loop_report, 1u }
//            }
//            func @main.1() { call @main; call @check_loops }
//            entry @main.1
//
// Guarantees: each entry point that has a loop has a kLoopReport argument, and checks before it
//             ends or discards.
void ReportCutLoops(ir::Module& module, const Options& options);
inline constexpr ir::Pass kReportCutLoops = {.name = "report_cut_loops",
                                             .run = ReportCutLoops,
                                             .needs_no = ir::kKernelParameters | ir::kForeignOps};

}  // namespace refract::workarounds
