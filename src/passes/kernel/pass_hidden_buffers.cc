#include "passes/kernel/pass_hidden_buffers.h"

#include <algorithm>
#include <iterator>
#include <vector>

namespace refract::passes {
namespace {

void PassAsParameter(ir::Module& module, ir::GlobalId id) {
  const ir::Global& buffer = module[id];
  IdMap<ir::FunctionId, ir::InstId> parameters;
  for (const ir::FunctionId function_id : module.functions) {
    ir::Function& function = module[function_id];
    const auto parameter = [&] {
      ir::InstId& known = parameters[function_id];
      if (!known) known = function.AddParameter(buffer.type, buffer.name, buffer.span);
      return known;
    };
    for (const ir::InstId inst : function.AllInsts()) {
      for (uint32_t i = 0; i < function[inst].operand_count; ++i) {
        if (function.operand(inst, i) == id) function.SetOperand(inst, i, parameter());
      }
      if (function.op(inst) == ir::Op::kCall &&
          parameters.Get(function.operand(inst, 0).function())) {
        ir::ValueList operands = function.operands(inst);
        operands.emplace_back(parameter());
        function.Rewrite(inst, ir::Op::kCall, operands);
      }
    }
  }

  HiddenArgument role = {.kind = *buffer.role};
  if (role.kind == HiddenArgument::Kind::kProgramData) {
    role.size = module.types[module.types.Pointee(buffer.type)].size;
  }
  for (ir::EntryPoint& entry : module.entry_points) {
    if (parameters.Get(entry.function)) entry.hidden_parameters.push_back(role);
  }
  std::erase(module.globals, id);
}

}  // namespace

void PassHiddenBuffers(ir::Module& module) {
  const auto role_of = [&](ir::GlobalId id) { return module[id].role; };
  std::vector<ir::GlobalId> buffers;
  std::ranges::copy_if(module.globals, std::back_inserter(buffers),
                       [&](ir::GlobalId id) { return role_of(id).has_value(); });
  std::ranges::sort(buffers, {}, role_of);
  for (const ir::GlobalId buffer : buffers) PassAsParameter(module, buffer);
}

}  // namespace refract::passes
