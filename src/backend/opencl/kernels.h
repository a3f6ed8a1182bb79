#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// Refuses vertex and fragment stages, and WGSL's textures and samplers.
void RefuseGraphics(ir::Module& module);
inline constexpr ir::Pass kRefuseGraphics = {"refuse_graphics", RefuseGraphics};

}  // namespace refract::opencl
