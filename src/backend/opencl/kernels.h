#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// Refuses vertex and fragment stages, and textures and samplers that are bound as WGSL's are.
void RefuseGraphics(ir::Module& module);
inline constexpr ir::Pass kRefuseGraphics = {"refuse_graphics", RefuseGraphics};

}  // namespace refract::opencl
