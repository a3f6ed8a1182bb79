#include "passes/kernel/expand_private_atomics.h"

#include <array>

#include "ir/rewrite.h"

namespace refract::passes {
namespace {

using ir::Op;
using ir::Value;

// The arithmetic of each atomic op, in the order of the enum from Op::kAtomicAdd.
constexpr std::array kCombiners = {Op::kAdd, Op::kSub, Op::kMin, Op::kMax,
                                   Op::kAnd, Op::kOr,  Op::kXor};

Value NewValue(ir::Builder& builder, Op op, Value old, const ir::ValueList& operands) {
  if (op == Op::kAtomicExchange) return operands[1];
  if (op == Op::kAtomicCompareExchange) {
    return builder.Emit(Op::kSelect, {builder.Emit(Op::kEq, {old, operands[1]}), operands[2], old});
  }
  const size_t index = static_cast<size_t>(op) - static_cast<size_t>(Op::kAtomicAdd);
  return builder.Emit(kCombiners[index], {old, operands[1]});
}

}  // namespace

void ExpandPrivateAtomics(ir::Module& module) {
  ir::ForEach(module, ir::kAtomicOps, [](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    const ir::ValueList operands = function.operands(inst);
    const ir::Space space = builder.TypeInfo(operands[0]).space;
    if (space != ir::Space::kFunction && space != ir::Space::kPrivate) return;

    const Op op = function.op(inst);
    if (op == Op::kAtomicStore) return function.Rewrite(inst, Op::kStore, operands);
    function.Rewrite(inst, Op::kLoad, {operands[0]});
    if (op == Op::kAtomicLoad) return;
    builder.MoveAfter(inst);
    builder.Store(operands[0], NewValue(builder, op, inst, operands));
  });
}

}  // namespace refract::passes
