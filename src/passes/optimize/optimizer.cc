#include "passes/optimize/optimizer.h"

#include <vector>

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/common/keep_interface.h"
#include "passes/optimize/fold_branches.h"
#include "passes/optimize/fold_constants.h"
#include "passes/optimize/hoist_invariants.h"
#include "passes/optimize/inline_calls.h"
#include "passes/optimize/promote_locals.h"
#include "passes/optimize/remove_dead_code.h"
#include "passes/optimize/share_subexpressions.h"
#include "passes/optimize/unroll_counted_loops.h"

namespace refract::passes {
namespace {

constexpr ir::Step kSteps[] = {
    {kInlineCalls},
    {ir::kPrune},
    {kPropagateConstants},
    {kFoldConstants},
    {kFoldBranches},
    {kRemoveDeadCode},

    // The loops' limits are now as constant as they will get, and their sizes are realistic.
    {kUnrollCountedLoops},
    {kPropagateConstants},
    {kFoldConstants},
    {kFoldBranches},

    // Where a branch is gone, a variable may hold a known value again.
    {kPropagateConstants},
    {kFoldConstants},
    {kHoistInvariants},
    {kShareSubexpressions},
    {kRemoveDeadCode},
    {ir::kPrune},
};

}  // namespace

constexpr ir::Pipeline kOptimizer = {
    .name = "the end of the optimizer", .steps = kSteps, .leaves_no = ir::kUnpruned};

void Optimize(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const std::vector<ir::CallGraph::Uses> before = ir::CallGraph(module).OfEntryPoints();
  ir::Run(kOptimizer, module, options, diagnostics);
  KeepInterface(module, before, options);
}

// WGSL checks an expression of overrides by stricter rules than one of run-time values. So if we
// put a kept override in place of a variable that holds it, a valid pipeline could be refused.
bool IfFullyOptimized(const ir::Module& /*module*/, const Options& options) {
  return options.optimization == Optimization::kFull &&
         (!options.keep_overrides || options.target != Target::kWgsl);
}

}  // namespace refract::passes
