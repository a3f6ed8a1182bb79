#include "passes/kernel/pass_hidden_buffers.h"

#include <vector>

#include "ir/value_passer.h"

namespace refract::passes {

void PassHiddenBuffers(ir::Module& module) {
  const auto has_role = [&](ir::GlobalId id) { return id && RoleOf(module, id); };
  if (module.interface.variables.empty()) return;
  const auto is_value = [&](ir::GlobalId id) {
    return module.types[module[id].type].space == ir::Space::kPrivate;
  };

  using Need = ir::ValuePasser::Need;
  ir::ValuePasser passer(module, [&](ir::FunctionId id, Need need, ir::InstId) -> ir::Value {
    const ir::Global& buffer = module[need.subject.global()];
    const ir::TypeId type =
        is_value(need.subject.global()) ? module.types.Pointee(buffer.type) : buffer.type;
    return module[id].AddParameter(type, buffer.name, buffer.span);
  });
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    passer.Rewrite(id, [&](ir::InstId inst) {
      for (uint32_t i = 0; i < function[inst].operand_count; ++i) {
        const ir::GlobalId global = function.operand(inst, i).global();
        if (!has_role(global)) continue;
        const ir::Value passed = passer.Get(id, {global}, inst);
        if (is_value(global)) return function.Replace(inst, passed);
        function.SetOperand(inst, i, passed);
      }
    });
    passer.SortParameters(id, [&](Need need) { return RoleOf(module, need.subject.global()); });
  }

  for (ir::EntryPoint& entry : module.entry_points) {
    for (const auto& [need, parameter] : passer.PassedTo(entry.function)) {
      ir::Argument argument = module.interface.variables.at(need.subject.global());
      argument.value = parameter;
      AddHiddenArgument(entry, argument);
    }
  }
  std::erase_if(module.globals, has_role);
  module.interface.variables.clear();
}

}  // namespace refract::passes
