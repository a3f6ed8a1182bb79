#include "passes/kernel/expand_private_atomics.h"

#include "ir/op_table.h"
#include "ir/rewrite.h"

namespace refract::passes {
namespace {

// The arithmetic that an atomic op does.
struct Combiner {
  Op op{};
  Op arithmetic{};
};
constexpr ir::OpTable<Combiner> kCombiners = {
    {Op::kAtomicAdd, Op::kAdd}, {Op::kAtomicSub, Op::kSub}, {Op::kAtomicMin, Op::kMin},
    {Op::kAtomicMax, Op::kMax}, {Op::kAtomicAnd, Op::kAnd}, {Op::kAtomicOr, Op::kOr},
    {Op::kAtomicXor, Op::kXor}};

Value NewValue(ir::Builder& builder, Op op, Value old, const ir::ValueList& operands) {
  if (op == Op::kAtomicExchange) return operands[1];
  if (op == Op::kAtomicCompareExchange) {
    return builder.Emit(Op::kSelect, {builder.Emit(Op::kEq, {old, operands[1]}), operands[2], old});
  }
  return builder.Emit(kCombiners[op].arithmetic, {old, operands[1]});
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
