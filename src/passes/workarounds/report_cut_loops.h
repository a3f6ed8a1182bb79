#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// Old versions of lavapipe allow an invocation 65,535 loop iterations in total. After that, every
// loop ends after its first iteration, and we cannot raise the limit. To detect this, each
// invocation runs one more short loop as it ends, and tells the host if that loop was cut short.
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
