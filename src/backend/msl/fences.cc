#include "backend/msl/fences.h"

#include <algorithm>

#include "ir/rewrite.h"

namespace refract::msl {
namespace {

constexpr ir::OpSet kOrderingOps = {Op::kBarrier, Op::kSubgroupBarrier, Op::kFence};

}  // namespace

std::optional<NeededFence> FindNeededFence(const ir::Module& module) {
  for (const ir::FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    if (!function.MayUse(kOrderingOps)) continue;
    bool all_are_here = std::ranges::count(module.entry_points, id, &ir::EntryPoint::function) != 0;
    for (const ir::InstId inst : function.AllInsts()) {
      const ir::Inst record = function[inst];
      const Span span = function.span_of(inst);
      if (record.op == Op::kReturn) all_are_here = false;
      if (!kOrderingOps.Has(record.op)) continue;
      if (Has(record.flags, Flags::kDeviceScope)) {
        return NeededFence{span, "memory order between work-groups"};
      }
      if (Has(record.flags, Flags::kWorkgroupScope)) {
        return NeededFence{span, "memory order between sub-groups"};
      }
      if (record.op == Op::kFence &&
          (!all_are_here || function.parent(inst) != ir::Function::body())) {
        return NeededFence{span, "a fence that some work-items may not reach"};
      }
    }
  }
  return std::nullopt;
}

Coherence FindCoherence(ir::Module& module) {
  Coherence coherence;
  ir::ForEach(module, kOrderingOps, [&](const ir::Builder& builder, ir::InstId inst) {
    const Flags flags = builder.function()[inst].flags;
    if (!Has(flags, Flags::kDeviceScope)) return;
    coherence.buffers |= Has(flags, Flags::kStorageMemory);
    coherence.textures |= Has(flags, Flags::kTextureMemory);
  });
  return coherence;
}

}  // namespace refract::msl
