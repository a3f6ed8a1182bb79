#include "backend/hlsl/passes/fit_constant_buffers.h"

#include "backend/hlsl/constant_layout.h"
#include "passes/legalize/read_uniforms_as_words.h"

namespace refract::hlsl {

void FitConstantBuffers(ir::Module& module) {
  ConstantLayout layout(module.types);
  passes::ReadAsWords(module,
                      [&](const ir::Type& pointer) { return !layout.Fits(pointer.element); });
}

}  // namespace refract::hlsl
