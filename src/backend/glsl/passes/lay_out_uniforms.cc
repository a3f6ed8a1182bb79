#include "backend/glsl/passes/lay_out_uniforms.h"

#include <algorithm>

#include "backend/common/bindings.h"
#include "backend/glsl/layout.h"

namespace refract::glsl {
namespace {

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
    for (const InstId inst : function.AllInsts()) {
      function.SetType(inst, retyped(function[inst].type));
    }
  }
}

}  // namespace

void LayOutUniforms(ir::Module& module) {
  MakeImmediatesUniform(module);
  Layouts layouts(module.types);
  passes::ReadAsWords(
      module, [&](const ir::Type& pointer) { return !layouts.Of(pointer.element).fits_std140; });
}

}  // namespace refract::glsl
