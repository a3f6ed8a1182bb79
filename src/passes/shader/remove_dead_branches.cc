#include "passes/shader/remove_dead_branches.h"

#include <vector>

#include "ir/analysis.h"
#include "passes/common/keep_interface.h"
#include "passes/optimize/fold_branches.h"

namespace refract::passes {

void RemoveDeadBranches(ir::Module& module, const Options& options) {
  const std::vector<ir::CallGraph::Uses> before = ir::CallGraph(module).OfEntryPoints();
  bool has_changed = false;
  for (const FunctionId id : module.functions) has_changed |= FoldBranchesIn(module, module[id]);
  if (has_changed) KeepInterface(module, before, options);
}

}  // namespace refract::passes
