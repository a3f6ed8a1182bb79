#include "passes/shader/adapt_varyings.h"

#include "ir/rewrite.h"

namespace refract::passes {

void AdaptVaryings(ir::Module& module) {
  ir::Types& types = module.types;
  bool any = false;
  for (const ir::GlobalId id : module.globals) {
    const ir::Type pointer = types[module[id].type];
    if (pointer.space != ir::Space::kInput && pointer.space != ir::Space::kOutput) continue;
    if (types[pointer.element].bits != 16) continue;
    any = true;
    module[id].type =
        types.WithPointee(module[id].type, types.WithScalar(pointer.element, ir::kF32));
  }
  if (!any) return;

  ir::ForEach(module, {Op::kLoad, Op::kStore}, [&](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    const Value pointer = function.operand(inst, 0);
    const ir::TypeId stored = builder.TypeInfo(pointer).element;
    if (function.op(inst) == Op::kStore) {
      function.SetOperand(inst, 1, builder.Convert(stored, function.operand(inst, 1)));
    } else if (function[inst].type != stored) {
      function.Rewrite(inst, Op::kConvert, {builder.Load(pointer)});
    }
  });
}

}  // namespace refract::passes
