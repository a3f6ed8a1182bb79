#include "backend/spirv/passes/adapt_varyings.h"

#include "ir/rewrite.h"

namespace refract::spirv {
namespace {

using ir::Op;
using ir::Value;

void WritePointSize(ir::Module& module, ir::Function& function) {
  const Value point_size =
      module.AddGlobal({.name = module.names.Intern("point_size"),
                        .type = module.types.Pointer(ir::Space::kOutput, ir::kF32),
                        .varying = {.role = ir::OutputRole::kPointSize}});
  ir::Builder builder(module, function);
  builder.MoveToStart(ir::Function::body());
  builder.Store(point_size, module.Float(ir::kF32, 1.0));
}

void WidenHalves(ir::Module& module) {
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

}  // namespace

void AdaptVaryings(ir::Module& module) {
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    if (entry_point.stage == Stage::kVertex) WritePointSize(module, module[entry_point.function]);
  }
  WidenHalves(module);
}

}  // namespace refract::spirv
