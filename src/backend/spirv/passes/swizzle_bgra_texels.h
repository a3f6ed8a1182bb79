#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// SPIR-V has no bgra8 image format. Such a storage texture is declared, and bound, as rgba8, and
// the shader exchanges red and blue.
//
//   Before:  texture_store %t, %xy, %color
//
//   After:   %bgra: vec4<f32> = swizzle %color, 2u, 1u, 0u, 3u
//            texture_store %t, %xy, %bgra
void SwizzleBgraTexels(ir::Module& module);
inline constexpr ir::Pass kSwizzleBgraTexels = {"swizzle_bgra_texels", SwizzleBgraTexels};

}  // namespace refract::spirv
