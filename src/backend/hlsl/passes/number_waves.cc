#include "backend/hlsl/passes/number_waves.h"

#include <string_view>
#include <vector>

#include "ir/analysis.h"
#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::hlsl {

void NumberWaves(ir::Module& module) {
  constexpr ir::OpSet kOps = {Op::kSubgroupId, Op::kSubgroupCount};
  if (!ir::MayUse(module, kOps)) return;
  const auto add = [&](std::string_view name, Space space, TypeId type) {
    return module.AddGlobal(
        {.name = module.names.InternOwn(name), .type = module.types.Pointer(space, type)});
  };
  const GlobalId counter = add("wave_counter", Space::kWorkgroup, module.types.Atomic(ir::kU32));
  const GlobalId id = add("subgroup_id", Space::kPrivate, ir::kU32);
  const GlobalId count = add("subgroup_count", Space::kPrivate, ir::kU32);

  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index) {
    if (!uses[index].ops.Overlaps(kOps)) continue;
    Builder b(module, module[module.entry_points[index].function]);
    b.MoveToStart(ir::Function::body());
    b.IfThen(b.Emit(Op::kEq, {b.Emit(Op::kLocalIndex), b.U32(0)}),
             [&] { b.Emit(Op::kAtomicStore, {counter, b.U32(0)}); });
    b.Emit(Op::kBarrier, {}, Flags::kWorkgroupMemory);
    const auto take = [&] { return b.Emit(Op::kAtomicAdd, {counter, b.U32(1)}); };
    const Value number =
        b.IfElse(b.Emit(Op::kSubgroupElect), ir::kU32, take, [&] { return b.U32(0); });
    b.Store(id, b.Emit(Op::kSubgroupBroadcastFirst, {number}));
    if (!uses[index].ops.Has(Op::kSubgroupCount)) continue;
    b.Emit(Op::kBarrier, {}, Flags::kWorkgroupMemory);
    b.Store(count, b.Emit(Op::kAtomicLoad, {counter}));
  }
  ir::ForEach(module, kOps, [&](Builder& b, InstId inst) {
    b.function().Rewrite(inst, Op::kLoad, {b.function().op(inst) == Op::kSubgroupId ? id : count});
  });
}

}  // namespace refract::hlsl
