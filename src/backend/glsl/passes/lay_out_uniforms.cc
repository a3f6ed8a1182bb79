#include "backend/glsl/passes/lay_out_uniforms.h"

#include "backend/common/uniform_immediates.h"
#include "backend/glsl/layout.h"

namespace refract::glsl {

void LayOutUniforms(ir::Module& module) {
  MakeImmediatesUniform(module);
  Layouts layouts(module.types);
  passes::ReadAsWords(
      module, [&](const ir::Type& pointer) { return !layouts.Of(pointer.element).fits_std140; });
}

}  // namespace refract::glsl
