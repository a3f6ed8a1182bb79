#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// OpenGL clips z from -w to w, where WebGPU clips it from 0. It also counts a frame's rows from the
// bottom of clip space, so we flip y. Rows, fragment positions and derivatives then match WebGPU's.
//
//   Before:  store @position, %p
//
//   After:   %1: vec4<f32> = call @to_gl_clip_space, %p      (p.x, -p.y, 2 * p.z - p.w, p.w)
//            store @position, %1
//
// OpenGL counts point coordinates from the other end of the frame, so their y is flipped too.
//
// Requires: the position is stored whole.
void AdaptClipSpace(ir::Module& module);
inline constexpr ir::Pass kAdaptClipSpace = {
    .name = "adapt_clip_space", .run = AdaptClipSpace, .adds = ir::kUnpruned};

}  // namespace refract::glsl
