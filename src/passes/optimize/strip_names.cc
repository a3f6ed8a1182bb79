#include "passes/optimize/strip_names.h"

namespace refract::passes {

void StripNames(ir::Module& module, const Options& options) {
  module.types.ForgetNames();
  for (const GlobalId id : module.globals) module[id].name = {};
  // A writer may still declare an argument that the code no longer uses.
  for (const GlobalId id : module.interface.source_globals) module[id].name = {};
  for (const FunctionId id : module.functions) {
    ir::Function& function = module[id];
    function.name = {};
    for (uint32_t index = 0; index < function.inst_count(); ++index)
      function.SetName(InstId(index), {});
  }
  if (options.target == Target::kWgsl) return;
  for (ir::Override& kept : module.overrides) kept.name = {};
}

}  // namespace refract::passes
