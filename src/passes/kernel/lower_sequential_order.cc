#include "passes/kernel/lower_sequential_order.h"

#include "ir/op_table.h"
#include "ir/rewrite.h"

namespace refract::passes {
namespace {

// Removes the `sequential` flag from every fence. Returns the union of the flags that those fences
// had, which is kNone if there were none.
Flags WeakenFences(ir::Module& module) {
  Flags all = Flags::kNone;
  ir::ForEach(module, {Op::kFence}, [&](ir::Builder& builder, ir::InstId fence) {
    const Flags flags = builder.function()[fence].flags;
    if (!Has(flags, Flags::kSequential)) return;
    all = all | flags;
    builder.function().SetFlags(fence, Without(flags, Flags::kSequential));
  });
  return all;
}

void AddFences(ir::Builder& builder, ir::InstId atomic, Flags flags) {
  builder.Emit(Op::kFence, {}, flags);
  builder.MoveAfter(atomic);
  builder.Emit(Op::kFence, {}, flags);
  builder.MoveBefore(atomic);
}

void ReadAndWrite(ir::Builder& builder, ir::InstId atomic) {
  ir::Function& function = builder.function();
  const ir::ValueList operands = function.operands(atomic);
  if (function.op(atomic) == Op::kAtomicLoad) {
    function.Rewrite(atomic, Op::kAtomicOr, {operands[0], builder.Like(atomic, 0)});
  } else if (function.op(atomic) == Op::kAtomicStore) {
    builder.Emit(Op::kAtomicExchange, operands);
    function.Remove(atomic);
  }
}

}  // namespace

void LowerSequentialOrder(ir::Module& module) {
  const Flags fences = WeakenFences(module);
  ir::ForEach(module, ir::kAtomicOps, [&](ir::Builder& builder, ir::InstId atomic) {
    ir::Function& function = builder.function();
    const Flags flags = function[atomic].flags;
    if (Has(flags, Flags::kSequential)) {
      function.SetFlags(atomic, Without(flags, Flags::kSequential));
    } else if (fences == Flags::kNone) {
      return;
    } else {
      AddFences(builder, atomic, Without(fences, Flags::kSequential));
    }
    ReadAndWrite(builder, atomic);
  });
}

}  // namespace refract::passes
