#include "backend/hlsl/passes/branch_on_aggregates.h"

#include "ir/rewrite.h"

namespace refract::hlsl {

void BranchOnAggregates(ir::Module& module) {
  ir::ForEach(module, {Op::kIf}, [](Builder& b, InstId inst) {
    if (!b.TypeInfo(inst).is_struct() && !b.TypeInfo(inst).is_array()) return;
    ir::Function& function = b.function();
    const Value chosen = b.Named("chosen", b.Var(b.TypeOf(inst)));
    const InstId branch = b.If(function.operand(inst, 0));
    const auto move = [&](ir::BlockId from, ir::BlockId to) {
      for (const InstId moved : function.Insts(from)) function.Place(moved, to);
      const InstId last = function[to].last;
      if (function.Is(last, Op::kYield))
        function.Rewrite(last, Op::kStore, {chosen, function.operand(last, 0)});
    };
    move(function.first_block(inst), function.first_block(branch));
    move(function.second_block(inst), function.second_block(branch));
    function.Replace(inst, b.Load(chosen));
  });
}

}  // namespace refract::hlsl
