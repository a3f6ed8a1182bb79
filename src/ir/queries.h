// Cheap questions about a whole module, with which a pass can tell that it has nothing to do.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/id.h"
#include "ir/module.h"

namespace refract::ir {

// Whether Function::MayUse holds for any function.
inline bool MayUse(const Module& module, const OpSet& ops) {
  return std::ranges::any_of(module.functions,
                             [&](FunctionId id) { return module[id].MayUse(ops); });
}

// Whether `test(const Type&)` holds for any type that the module has ever had.
template <typename Test>
bool HasType(const Module& module, Test test) {
  for (uint32_t index = 0; index < module.types.size(); ++index) {
    if (test(module.types[TypeId(index)])) return true;
  }
  return false;
}

// Returns the globals whose addresses appear inside a constant, or as an initializer.
inline IdMap<GlobalId, bool> GlobalsInConstants(const Module& module) {
  IdMap<GlobalId, bool> found;
  const auto note = [&](Value value) {
    if (value.global()) found[value.global()] = true;
  };
  for (uint32_t index = 0; index < module.constants.size(); ++index) {
    std::ranges::for_each(module.constants.Operands(ConstantId(index)), note);
  }
  for (const GlobalId id : module.globals) note(module[id].initializer);
  return found;
}

}  // namespace refract::ir
