#include "passes/workarounds/control_flow.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/numbers.h"
#include "ir/op_table.h"
#include "ir/queries.h"
#include "ir/rewrite.h"
#include "passes/common/counted_loop.h"
#include "passes/safety/bound_loops.h"

namespace refract::workarounds {
namespace {

using ir::BlockId;

constexpr ir::OpSet kBreakTargets = {Op::kLoop, Op::kSwitch};
// These ops behave differently if the invocations have not reconverged.
constexpr ir::OpSet kConvergentOps =
    ir::kSubgroupOps | ir::kSubgroupMatrixOps | ir::kDerivativeOps |
    ir::OpSet{Op::kBarrier, Op::kSubgroupBarrier, Op::kTextureSample};

void MergeReturnsOf(ir::Module& module, ir::Function& function) {
  constexpr BlockId kBody = ir::Function::body();
  std::vector<InstId> returns;
  ir::ForEach(module, function, {Op::kReturn},
              [&](Builder&, InstId inst) { returns.push_back(inst); });
  if (std::ranges::all_of(returns, [&](InstId inst) { return function.parent(inst) == kBody; })) {
    return;
  }

  Builder b(module, function);
  b.SetSpan(function.span);
  b.MoveToStart(kBody);
  const bool has_result = function.result_type != ir::kVoid;
  const Value result = has_result ? b.Named("result", b.Var(function.result_type)) : Value();
  const InstId wrapper = b.Switch(b.U32(0));
  const BlockId only_case = b.AddCase(wrapper, {}, /*is_default=*/true);
  while (const InstId inst = function.next(wrapper)) function.Place(inst, only_case);

  // A break leaves only the innermost loop or switch. So a nested return sets this flag, and each
  // enclosing loop or switch is followed by a test of the flag that breaks again.
  Value returned;
  IdMap<InstId, bool> breaks_again;
  for (const InstId inst : returns) {
    InstId target = function.Enclosing(inst, kBreakTargets);
    if (target != wrapper && !returned) {
      b.MoveBefore(wrapper);
      returned = b.Named("returned", b.Var(ir::kBool, module.Bool(false)));
    }
    b.MoveBefore(inst);
    if (has_result) b.Store(result, function.operand(inst, 0));
    if (target != wrapper) b.Store(returned, module.Bool(true));
    function.Rewrite(inst, Op::kBreak, {});
    for (; target != wrapper && !breaks_again.Get(target);
         target = function.Enclosing(target, kBreakTargets)) {
      breaks_again[target] = true;
      b.MoveAfter(target);
      b.IfThen(b.Load(returned), [&] { b.Emit(Op::kBreak); });
    }
  }
  b.MoveToEnd(kBody);
  if (has_result) b.Emit(Op::kReturn, {b.Load(result)});
}

bool HasWideLabels(const Builder& b, InstId inst) {
  const ir::Function& function = b.function();
  const uint64_t mask = LowBits(b.TypeInfo(function.operand(inst, 0)).bits);
  uint64_t lowest = UINT64_MAX;
  uint64_t highest = 0;
  for (const BlockId block : function.blocks(inst)) {
    for (const Value label : function.labels(block)) {
      const uint64_t bits = static_cast<uint64_t>(*b.module().IntegerOf(label)) & mask;
      lowest = std::min(lowest, bits);
      highest = std::max(highest, bits);
    }
  }
  return highest > lowest && highest - lowest >= INT32_MAX - 1;
}

// Whether a loop reaches an exit that a driver cannot remove, having read nothing but local
// variables. That exit is a counter's test, or the countdown that bounds the loop.
bool StartsWithExit(const ir::Module& module, const ir::Function& function, InstId loop,
                    const std::optional<passes::CountedLoop>& counted) {
  for (const InstId inst : function.Insts(function.first_block(loop))) {
    if ((counted && inst == counted->test) || passes::IsCountdownExit(module, function, inst)) {
      return true;
    }
    const Op op = function.op(inst);
    const bool reads_local = op == Op::kLoad && function.Is(function.operand(inst, 0), Op::kVar);
    const bool is_idle =
        reads_local || op == Op::kBreakUnless || ir::Info(op).effects == ir::Effects::kNone;
    if (!is_idle || function.first_block(inst)) break;
  }
  return false;
}

}  // namespace

void MergeReturns(ir::Module& module) {
  if (!ir::MayUse(module, kConvergentOps)) return;
  IdMap<ir::FunctionId, bool> is_entry;
  for (const ir::EntryPoint& entry : module.entry_points) is_entry[entry.function] = true;
  for (const ir::FunctionId id : module.functions) {
    if (!is_entry.Get(id)) MergeReturnsOf(module, module[id]);
  }
}

void RenumberWideSwitches(ir::Module& module) {
  ir::ForEach(module, {Op::kSwitch}, [](Builder& b, InstId inst) {
    if (!HasWideLabels(b, inst)) return;
    ir::Function& function = b.function();
    const Value selector = function.operand(inst, 0);
    Value chosen = b.U32(0);
    uint32_t case_count = 0;
    for (const BlockId block : function.blocks(inst)) {
      if (function[block].is_default) {
        function.SetLabels(block, {}, /*is_default=*/true);
        continue;
      }
      const Value number = b.U32(++case_count);
      for (const Value label : function.labels(block)) {
        chosen = b.Emit(Op::kSelect, {b.Emit(Op::kEq, {selector, label}), number, chosen});
      }
      function.SetLabels(block, {number}, /*is_default=*/false);
    }
    function.SetOperand(inst, 0, chosen);
  });
}

void AddIdleLoopExits(ir::Module& module) {
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    if (!function.MayUse({Op::kLoop})) continue;
    const passes::CountedLoops counted_loops(module, function);
    ir::ForEach(module, function, {Op::kLoop}, [&](Builder& b, InstId loop) {
      if (StartsWithExit(module, function, loop, counted_loops.Of(loop))) return;
      const Value counter = b.Named("even", b.Var(ir::kU32, b.U32(0)));
      b.MoveToStart(function.first_block(loop));
      const Value even = b.Load(counter);
      b.IfThen(b.Emit(Op::kEq, {even, b.U32(1)}), [&] { b.Emit(Op::kBreak); });
      b.Store(counter, b.Emit(Op::kAdd, {even, b.U32(2)}));
    });
    passes::ReturnAtEnd(module, function);
  }
}

}  // namespace refract::workarounds
