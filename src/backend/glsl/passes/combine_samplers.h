#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// GLSL has no samplers of their own: each texture unit holds a texture and a sampler. So a texture
// gets a global and a unit for each sampler that it is used with, and Interface::glsl lists them.
//
//   Before:  %color: vec4<f32> = texture_sample (load @picture), (load @smooth), %uv
//
//   After:   %color: vec4<f32> = texture_sample (load @picture_smooth), (load @smooth), %uv
//
// Loads get a unit with no sampler, since a sampler that ignores mip levels would break them.
// Queries use any unit of their texture. A depth texture becomes a color texture in every unit that
// does not compare. The op keeps its sampler operand, which the writer ignores.
//
// ES can both read and write an image only in a format of one 32-bit channel. Any other such image
// is split into two globals in one unit, of which one is read and the other is written.
void CombineSamplers(ir::Module& module, const Options& options);
inline constexpr ir::Pass kCombineSamplers = {
    .name = "combine_samplers",
    .run = CombineSamplers,
    .needs_no = ir::kPointerArguments | ir::kPointerLets | ir::kUnplacedArguments};

// Returns the global from which a texture op's texture or sampler is loaded, if it has that
// operand.
GlobalId HandleOf(const ir::Function& function, InstId inst, ir::TextureOperand which);

}  // namespace refract::glsl
