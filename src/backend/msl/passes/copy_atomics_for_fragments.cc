#include "backend/msl/passes/copy_atomics_for_fragments.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"

namespace refract::msl {
namespace {

using ir::FunctionId;
using ir::Op;

std::vector<FunctionId> FunctionsOf(const ir::Module& module, ir::CallGraph& graph, Stage stage) {
  std::vector<FunctionId> roots;
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    if (entry_point.stage == stage) roots.push_back(entry_point.function);
  }
  return graph.From(roots).functions;
}

}  // namespace

void CopyAtomicsForFragments(ir::Module& module) {
  const auto exchanges = [&](FunctionId id) {
    return module[id].MayUse({Op::kAtomicCompareExchange});
  };
  if (std::ranges::none_of(module.functions, exchanges)) return;

  ir::CallGraph graph(module);
  IdMap<FunctionId, bool> is_in_kernel;
  for (const FunctionId id : FunctionsOf(module, graph, Stage::kCompute)) is_in_kernel[id] = true;

  IdMap<FunctionId, FunctionId> copies;
  for (const FunctionId id : FunctionsOf(module, graph, Stage::kFragment)) {
    const auto copy_of_callee = [&](const ir::Function& caller, ir::InstId call) {
      return copies.Get(caller.operand(call, 0).function());
    };
    bool differs = exchanges(id);
    ir::ForEach(module, module[id], {Op::kCall}, [&](ir::Builder&, ir::InstId call) {
      if (copy_of_callee(module[id], call)) differs = true;
    });
    if (!differs) continue;
    if (is_in_kernel.Get(id)) {
      copies[id] = module.AddFunction(module[id]);
      module[copies[id]].name =
          module.names.Intern(Concat(module.names[module[id].name], "_in_fragment"));
    }
    ir::Function& function = module[is_in_kernel.Get(id) ? copies[id] : id];
    ir::ForEach(module, function, {Op::kCall}, [&](ir::Builder&, ir::InstId call) {
      const FunctionId copy = copy_of_callee(function, call);
      if (copy) function.SetOperand(call, 0, copy);
    });
  }
}

}  // namespace refract::msl
