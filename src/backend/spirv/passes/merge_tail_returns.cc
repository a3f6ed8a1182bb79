#include "backend/spirv/passes/merge_tail_returns.h"

#include <vector>

#include "ir/builder.h"

namespace refract::spirv {
namespace {

// The instructions that must go for control to run on to the function's end.
struct Tail {
  std::vector<InstId> returns;
  std::vector<InstId> dead_ends;  // Each is an `unreachable` after a branch that has such a return.
};

void FindTail(const ir::Function& function, ir::BlockId block, Tail& tail) {
  const InstId last = function[block].last;
  if (function.Is(last, Op::kReturn)) return tail.returns.push_back(last);
  const InstId branch = function.Is(last, Op::kUnreachable) ? function.previous(last) : last;
  if (!function.Is(branch, Op::kIf) && !function.Is(branch, Op::kSwitch)) return;
  const size_t earlier_returns = tail.returns.size();
  for (const ir::BlockId each : function.blocks(branch)) FindTail(function, each, tail);
  if (branch != last && tail.returns.size() != earlier_returns) tail.dead_ends.push_back(last);
}

}  // namespace

void MergeTailReturns(ir::Module& module) {
  for (const FunctionId id : module.functions) {
    ir::Function& function = module[id];
    if (function.result_type == ir::kVoid) continue;
    Tail tail;
    FindTail(function, ir::Function::body(), tail);
    if (tail.returns.size() < 2) continue;

    Builder b(module, function);
    b.MoveToStart(ir::Function::body());
    b.SetSpan(function.span);
    const Value result = b.Named("result", b.Var(function.result_type));
    for (const InstId inst : tail.returns) {
      function.Rewrite(inst, Op::kStore, {result, function.operand(inst, 0)});
    }
    for (const InstId inst : tail.dead_ends) function.Remove(inst);
    b.MoveToEnd(ir::Function::body());
    b.Emit(Op::kReturn, {b.Load(result)});
  }
}

}  // namespace refract::spirv
