#include "backend/common/uniform_immediates.h"

#include <algorithm>

#include "backend/common/bindings.h"

namespace refract {

void MakeImmediatesUniform(ir::Module& module) {
  const auto is_immediate = [&](GlobalId id) { return IsImmediate(module, id); };
  if (std::ranges::none_of(module.globals, is_immediate)) return;
  const auto retyped = [&](TypeId id) {
    const ir::Type type = module.types[id];
    if (!type.is_pointer() || type.space != Space::kImmediate) return id;
    return module.types.Pointer(Space::kUniform, type.element, type.access);
  };
  for (const GlobalId id : module.globals) module[id].type = retyped(module[id].type);
  for (const FunctionId id : module.functions) {
    ir::Function& function = module[id];
    for (uint32_t index = 0; index < function.inst_count(); ++index) {
      function.SetType(InstId(index), retyped(function[InstId(index)].type));
    }
  }
}

}  // namespace refract
