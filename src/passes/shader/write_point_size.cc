#include "passes/shader/write_point_size.h"

#include "ir/builder.h"

namespace refract::passes {

void WritePointSize(ir::Module& module) {
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.stage != Stage::kVertex) continue;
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
