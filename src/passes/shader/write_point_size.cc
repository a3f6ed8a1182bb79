#include "passes/shader/write_point_size.h"

#include "ir/builder.h"

namespace refract::passes {
namespace {

bool WritesPointSize(const ir::Module& module, const ir::Function& function) {
  for (const InstId inst : function.AllInsts()) {
    const GlobalId output =
        function.op(inst) == Op::kStore ? function.operand(inst, 0).global() : GlobalId();
    if (output && module[output].varying.role == ir::OutputRole::kPointSize) return true;
  }
  return false;
}

}  // namespace

void WritePointSize(ir::Module& module) {
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.stage != Stage::kVertex || WritesPointSize(module, module[entry.function])) continue;
    const ir::GlobalId point_size =
        module.AddGlobal({.name = module.names.Intern("point_size"),
                          .type = module.types.Pointer(ir::Space::kOutput, ir::kF32),
                          .varying = {.role = ir::OutputRole::kPointSize}});
    ir::Builder builder(module, module[entry.function]);
    builder.MoveToStart(ir::Function::body());
    builder.Store(point_size, module.Float(ir::kF32, 1.0));
  }
}

}  // namespace refract::passes
