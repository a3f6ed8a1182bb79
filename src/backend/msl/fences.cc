#include "backend/msl/fences.h"

#include <algorithm>

namespace refract::msl {

std::optional<Span> FindDivergentFence(const ir::Module& module) {
  for (const ir::FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    if (!function.MayUse({ir::Op::kFence})) continue;
    bool all_are_here = std::ranges::count(module.entry_points, id, &ir::EntryPoint::function) != 0;
    for (const ir::InstId inst : function.AllInsts()) {
      if (function.op(inst) == ir::Op::kReturn) all_are_here = false;
      if (function.op(inst) != ir::Op::kFence) continue;
      if (!all_are_here || function.parent(inst) != ir::Function::body()) {
        return function.span_of(inst);
      }
    }
  }
  return std::nullopt;
}

}  // namespace refract::msl
