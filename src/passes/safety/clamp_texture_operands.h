#pragma once

#include "ir/pass.h"

namespace refract::passes {

// No target checks that a texel is inside its texture. For a read we clamp the operands, starting
// with the level because the size depends on it. A write outside the texture must be skipped, so we
// put it under an `if`.
//
//   Before:  %texel: vec4<f32> = texture_load checked %t, %xy, %level
//
//   After:   %safe_level: u32 = min %level, <levels of %t> - 1
//            %safe_xy: vec2<u32> = min %xy, <size of %t at %safe_level> - 1
//            %texel: vec4<f32> = texture_load %t, %safe_xy, %safe_level
//
// Guarantees: no texture op has the `checked` or `clamp_to_edge` flag; the layer of a sampling op
//             is not negative (the hardware clamps the upper end); a bias is in the range that WGSL
//             promises.
void ClampTextureOperands(ir::Module& module);
inline constexpr ir::Pass kClampTextureOperands = {.name = "clamp_texture_operands",
                                                   .run = ClampTextureOperands,
                                                   .clears = ir::kCheckedTexels,
                                                   .adds = ir::kForeignOps | ir::kVectorExtremes};

}  // namespace refract::passes
