#include "backend/hlsl/passes/sweep_keeping_inputs.h"

#include <algorithm>
#include <vector>

#include "ir/analysis.h"
#include "ir/builder.h"
#include "passes/optimize/remove_dead_code.h"

namespace refract::hlsl {

void SweepKeepingInputs(ir::Module& module) {
  const auto is_compute = [](const ir::EntryPoint& entry) {
    return entry.stage == Stage::kCompute;
  };
  if (std::ranges::all_of(module.entry_points, is_compute)) return passes::RemoveDeadCode(module);

  const std::vector<ir::CallGraph::Uses> before = ir::CallGraph(module).OfEntryPoints();
  passes::RemoveDeadCode(module);
  const std::vector<ir::CallGraph::Uses> after = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < before.size(); ++index) {
    Builder builder(module, module[module.entry_points[index].function]);
    builder.MoveToStart(ir::Function::body());
    if (before[index].ops.Has(Op::kSampleIndex) && !after[index].ops.Has(Op::kSampleIndex))
      builder.Emit(Op::kSampleIndex);
    for (const GlobalId id : before[index].globals) {
      if (module.types[module[id].type].space == Space::kInput &&
          std::ranges::count(after[index].globals, id) == 0) {
        builder.Load(id);
      }
    }
  }
}

}  // namespace refract::hlsl
