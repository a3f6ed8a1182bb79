#include "backend/msl/passes/guard_switch_returns.h"

#include "backend/msl/passes/opaque_zero.h"
#include "ir/rewrite.h"

namespace refract::msl {

void GuardSwitchReturns(ir::Module& module) {
  ir::ForEach(module, {Op::kReturn}, [&](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    const ir::BlockId block = function.parent(inst);
    if (!function.Is(function[block].owner, Op::kSwitch)) return;
    const ir::Value always = builder.Emit(Op::kEq, {OpaqueZero(module, function), builder.U32(0)});
    function.Place(inst, function.first_block(builder.If(always)));
    builder.MoveToEnd(block);
    builder.Emit(Op::kUnreachable);  // It is printed as a break.
  });
}

}  // namespace refract::msl
