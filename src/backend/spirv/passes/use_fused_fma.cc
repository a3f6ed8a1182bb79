#include "backend/spirv/passes/use_fused_fma.h"

#include "ir/rewrite.h"

namespace refract::spirv {

void UseFusedFma(ir::Module& module) {
  bool changed = false;
  ir::ForEach(module, {ir::Op::kCall}, [&](ir::Builder& builder, ir::InstId call) {
    ir::Function& function = builder.function();
    const ir::Function& callee = module[function.operand(call, 0).function()];
    if (callee.builtin.kind != ir::BuiltinKind::kFma ||
        module.types[callee.result_type].bits == 16) {
      return;
    }
    const ir::ValueList operands = function.operands(call);
    function.Rewrite(call, ir::Op::kFma, {operands[1], operands[2], operands[3]});
    function.SetFlags(call, ir::Flags::kPrecise);
    changed = true;
  });
  if (changed) ir::Prune(module);
}

}  // namespace refract::spirv
