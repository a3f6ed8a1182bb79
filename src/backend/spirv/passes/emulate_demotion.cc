#include "backend/spirv/passes/emulate_demotion.h"

#include <algorithm>
#include <vector>

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/shader/suppress_writes.h"

namespace refract::spirv {
namespace {

using ir::Builder;
using ir::InstId;
using ir::Op;
using ir::Value;

void KillOnReturn(ir::Module& module, ir::Function& function, Value discarded) {
  const auto kill = [&](Builder& builder) {
    builder.IfThen(builder.Load(discarded), [&] { builder.Emit(Op::kDiscard); });
  };
  ir::ForEach(module, function, {Op::kReturn}, [&](Builder& builder, InstId) { kill(builder); });
  if (function.IsTerminated(ir::Function::body())) return;
  Builder builder(module, function);
  kill(builder);
}

}  // namespace

void EmulateDemotion(ir::Module& module) {
  const auto discards = [&](ir::FunctionId id) { return module[id].MayUse({Op::kDiscard}); };
  if (std::ranges::none_of(module.functions, discards)) return;

  ir::CallGraph graph(module);
  std::vector<ir::FunctionId> roots;
  const std::vector<ir::CallGraph::Uses> uses = graph.OfEntryPoints();
  for (size_t i = 0; i < uses.size(); ++i) {
    if (uses[i].ops.Has(Op::kDiscard)) roots.push_back(module.entry_points[i].function);
  }

  const std::vector<ir::FunctionId> functions = graph.From(roots).functions;
  const Value discarded = passes::SuppressWritesOnceDiscarded(module, functions);
  for (const ir::FunctionId id : functions) {
    ir::Function& function = module[id];
    ir::ForEach(module, function, {Op::kDiscard}, [&](Builder&, InstId inst) {
      function.Rewrite(inst, Op::kStore, {discarded, module.Bool(true)});
    });
  }
  for (const ir::FunctionId root : roots) KillOnReturn(module, module[root], discarded);
}

}  // namespace refract::spirv
