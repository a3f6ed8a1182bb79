#include "passes/debug/uses.h"

#include <ranges>
#include <vector>

#include "ir/op_table.h"
#include "passes/debug/helpers.h"

namespace refract::passes::debug {

Uses::Uses(const ir::Function& function) {
  std::vector<InstId> insts;
  for (const InstId inst : function.AllInsts()) insts.push_back(inst);
  // Going backwards, we know all about a value before we see the values that it uses.
  for (const InstId user : std::views::reverse(insts)) {
    const Op op = function.op(user);
    const bool dereferences = op == Op::kLoad || op == Op::kStore || ir::kAtomicOps.Has(op) ||
                              (op == Op::kAccess && IsOnlyDereferenced(user));
    for (uint32_t index = 0; index < function[user].operand_count; ++index) {
      const InstId used = function.operand(user, index).inst();
      if (!used) continue;
      Use& use = uses_[used];
      use.is_shared |= use.first && use.first != user;
      use.first = user;
      use.escapes |= index != 0 || !dereferences;
    }
  }
}

ValueList Uses::MoveToUse(Builder& builder, InstId inst) const {
  const ir::Function& function = builder.function();
  SmallVector<std::pair<Value, bool>> choices;
  InstId last = inst;
  while (const InstId user = OnlyUser(last)) {
    const Op op = function.op(user);
    if (op == Op::kSelect && function.operand(user, 0) != last &&
        function.operand(user, 1) != function.operand(user, 2)) {
      choices.push_back({function.operand(user, 0), function.operand(user, 1) == last});
    }
    last = user;
    if (Info(op).effects != ir::Effects::kNone && op != Op::kLoad) break;
  }
  last == inst ? builder.MoveAfter(inst) : builder.MoveBefore(last);
  builder.SetSpan(function.span_of(inst));
  ValueList kept;
  for (const auto& [condition, if_true] : choices) {
    const Value lanes = if_true ? condition : builder.Emit(Op::kNot, {condition});
    kept.push_back(Combine(builder, Op::kAll, lanes));
  }
  return kept;
}

}  // namespace refract::passes::debug
