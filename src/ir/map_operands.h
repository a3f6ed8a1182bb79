// Helpers that replace each operand with the result of a callback, which returns the operand itself
// to leave it alone. An operand can also be a callee, or absent.
#pragma once

#include <cstdint>

#include "ir/builder.h"
#include "ir/module.h"

namespace refract::ir {

// Applies `map(operand)` to one instruction.
template <typename Map>
void MapOperands(Function& function, InstId inst, Map&& map) {
  for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
    function.SetOperand(inst, index, map(function.operand(inst, index)));
  }
}

// Applies `map(builder, operand)` to the whole module, with the builder just before the user.
template <typename Map>
void MapOperands(Module& module, Map map) {
  for (const FunctionId id : module.functions) {
    Builder builder(module, module[id]);
    for (const InstId inst : module[id].AllInsts()) {
      builder.MoveBefore(inst);
      MapOperands(builder.function(), inst, [&](Value operand) { return map(builder, operand); });
    }
  }
}

// Returns a constant of `type` that is like `constant`, but has `map(operand)` for each operand.
template <typename Map>
Value MapElements(Module& module, ConstantId constant, TypeId type, Map&& map) {
  ValueList operands = module.constants.Operands(constant);
  for (Value& operand : operands) operand = map(operand);
  return module.Remake(constant, type, operands);
}

}  // namespace refract::ir
