#include "backend/hlsl/passes/number_waves.h"

#include <string_view>
#include <vector>

#include "ir/analysis.h"
#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::hlsl {
namespace {

// Gives 0 unless `takes` is true.
Value TakeNumber(Builder& b, Value counter, Value takes) {
  const auto take = [&] { return b.Emit(Op::kAtomicAdd, {counter, b.U32(1)}); };
  return b.IfElse(takes, ir::kU32, take, [&] { return b.U32(0); });
}

Value TakeNumberAfterFullWaves(Builder& b, Value counter) {
  const Value lanes = b.Emit(Op::kSubgroupAdd, {b.U32(1)});
  const Value is_full = b.Emit(Op::kEq, {lanes, b.Emit(Op::kSubgroupSize)});
  const Value leads = b.Emit(Op::kSubgroupElect);
  const Value early = TakeNumber(b, counter, b.Emit(Op::kAnd, {leads, is_full}));
  b.Emit(Op::kBarrier, {}, Flags::kWorkgroupMemory);
  const Value is_late = b.Emit(Op::kAnd, {leads, b.Emit(Op::kNot, {is_full})});
  return b.Emit(Op::kAdd, {early, TakeNumber(b, counter, is_late)});
}

}  // namespace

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
    const Value number = module.entry_points[index].is_kernel
                             ? TakeNumberAfterFullWaves(b, counter)
                             : TakeNumber(b, counter, b.Emit(Op::kSubgroupElect));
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
