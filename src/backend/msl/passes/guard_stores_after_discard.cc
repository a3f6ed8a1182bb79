#include "backend/msl/passes/guard_stores_after_discard.h"

#include <algorithm>
#include <vector>

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/shader/suppress_writes.h"

namespace refract::msl {

using ir::Op;

void GuardStoresAfterDiscard(ir::Module& module) {
  const auto discards = [&](ir::FunctionId id) { return module[id].MayUse({Op::kDiscard}); };
  if (std::ranges::none_of(module.functions, discards)) return;

  const auto is_writable = [&](ir::GlobalId id) {
    const ir::Type pointer = module.types[module[id].type];
    if (pointer.space == ir::Space::kStorage) return pointer.access != ir::Access::kRead;
    return module.types[pointer.element].texture.access != ir::Access::kRead;
  };
  ir::CallGraph graph(module);
  std::vector<ir::FunctionId> roots;
  const std::vector<ir::CallGraph::Uses> uses = graph.OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index) {
    if (uses[index].ops.Has(Op::kDiscard) &&
        std::ranges::any_of(uses[index].globals, is_writable)) {
      roots.push_back(module.entry_points[index].function);
    }
  }
  if (roots.empty()) return;

  const std::vector<ir::FunctionId> functions = graph.From(roots).functions;
  const ir::Value discarded = passes::SuppressWritesOnceDiscarded(module, functions);
  for (const ir::FunctionId id : functions) {
    ir::ForEach(module, module[id], {Op::kDiscard}, [&](ir::Builder& builder, ir::InstId) {
      builder.Store(discarded, module.Bool(true));
    });
  }
}

}  // namespace refract::msl
