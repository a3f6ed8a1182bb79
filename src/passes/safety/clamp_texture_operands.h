#pragma once

#include "ir/module.h"

namespace refract::passes {

// No target checks where a texel is. A read is clamped: the level first, since the size depends on
// it, and then the rest. A write outside the texture must not happen, so it gets a test.
//
//   Before:  %texel: vec4<f32> = texture_load checked %t, %xy, %level
//
//   After:   %safe_level: u32 = min %level, <levels of %t> - 1
//            %safe_xy: vec2<u32> = min %xy, <size of %t at %safe_level> - 1
//            %texel: vec4<f32> = texture_load %t, %safe_xy, %safe_level
//
// Guarantees: no texture op is checked or clamped to the edge; a layer that goes with a sampler is
// not negative, which
//             leaves the upper bound to the hardware; a bias is in the range that WGSL promises.
void ClampTextureOperands(ir::Module& module);

}  // namespace refract::passes
