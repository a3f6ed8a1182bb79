#pragma once

#include "ir/pass.h"
#include "passes/legalize/read_uniforms_as_words.h"

namespace refract::glsl {

// OpenGL has no push constants, so immediate data becomes a uniform block. Every uniform block is
// laid out by std140. One that padding cannot make match the source is declared as plain words, as
// passes::ReadAsWords describes.
//
//   Before:  global @scale: ptr<immediate, f32, read>
//            global @weights: ptr<uniform, array<f32, 8>, read>
//
//   After:   global @scale: ptr<uniform, f32, read>
//            global @weights: ptr<uniform, array<vec4<u32>, 2>, read>
void LayOutUniforms(ir::Module& module);
inline constexpr ir::Pass kLayOutUniforms = {.name = "lay_out_uniforms",
                                             .run = LayOutUniforms,
                                             .needs_no = passes::kReadUniformsAsWords.needs_no,
                                             .adds = passes::kReadUniformsAsWords.adds};

}  // namespace refract::glsl
