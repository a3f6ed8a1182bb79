#include "passes/workarounds/subgroups.h"

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/workarounds/halves.h"

namespace refract::workarounds {

void KeepShufflesInSubgroup(ir::Module& module) {
  constexpr ir::OpSet kShuffles = {Op::kSubgroupShuffle, Op::kSubgroupShuffleXor,
                                   Op::kSubgroupShuffleUp, Op::kSubgroupShuffleDown};
  ir::ForEach(module, kShuffles, [](Builder& b, InstId inst) {
    ir::Function& function = b.function();
    const Op op = function.op(inst);
    const Value x = function.operand(inst, 0);
    const Value last_lane = b.Emit(Op::kSub, {b.Emit(Op::kSubgroupSize), b.U32(1)});
    // A subgroup's size is a power of two.
    const Value operand = b.Emit(Op::kAnd, {function.operand(inst, 1), last_lane});
    if (op == Op::kSubgroupShuffle || op == Op::kSubgroupShuffleXor) {
      return function.SetOperand(inst, 1, operand);
    }
    // SPIR-V needs the same distance in every lane, so we cannot shorten it near the edge. A lane
    // whose source would lie outside the subgroup keeps its own value instead.
    Value room = b.Emit(Op::kSubgroupLane);
    if (op == Op::kSubgroupShuffleDown) room = b.Emit(Op::kSub, {last_lane, room});
    function.Rewrite(inst, Op::kSelect,
                     {b.Emit(Op::kLe, {operand, room}), b.Emit(op, {x, operand}), x});
  });
}

void CollapseSubgroupMinMax(ir::Module& module) {
  ir::ForEach(module, {Op::kSubgroupMin, Op::kSubgroupMax}, [](Builder& b, InstId inst) {
    ir::Function& function = b.function();
    const Value x = ir::LookThrough(function, function.operand(inst, 0));
    if (function.Is(x, Op::kSubgroupMin) || function.Is(x, Op::kSubgroupMax)) {
      function.Replace(inst, x);
    }
  });
}

void BroadcastHalvesAsWords(ir::Module& module) {
  ir::ForEach(module, {Op::kSubgroupBroadcast}, [](Builder& b, InstId inst) {
    ir::Function& function = b.function();
    if (b.types().ScalarOf(b.TypeOf(inst)) != ir::kF16) return;
    const auto broadcast = [&](Value word) {
      return b.Emit(Op::kSubgroupBroadcast, {word, function.operand(inst, 1)});
    };
    function.Replace(inst, ChangeBitsOfHalves(b, function.operand(inst, 0), broadcast));
  });
}

}  // namespace refract::workarounds
