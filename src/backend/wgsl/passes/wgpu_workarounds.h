// The remedies for what wgpu lacks. passes/workarounds/webgpu_rows.h has their rows.
#pragma once

#include "ir/pass.h"
#include "passes/legalize/read_uniforms_as_words.h"

namespace refract::wgsl_writer {

// Whether the module has a buffer that needs the standard layout, and should do without. Kernels
// always do, and shaders do with the workaround `standard_uniform_layout`.
bool IfAvoidsStandardLayout(const ir::Module& module, const Options& options);

// Declares each such buffer as words, as passes::ReadUniformsAsWords does for Vulkan.
void AvoidStandardLayout(ir::Module& module);
inline constexpr ir::Pass kAvoidStandardLayout = {.name = "avoid_standard_layout",
                                                  .run = AvoidStandardLayout,
                                                  .needs_no = passes::kReadUniformsAsWords.needs_no,
                                                  .adds = passes::kReadUniformsAsWords.adds};

// Works round the fault `half_bitcasts`.
//
//   Before:  %h: vec2<f16> = bitcast %word        After:  %f: vec2<f32> = unpack2x16_float %word
//                                                         %h: vec2<f16> = convert %f
void AvoidHalfBitcasts(ir::Module& module);
inline constexpr ir::Pass kAvoidHalfBitcasts = {"avoid_half_bitcasts", AvoidHalfBitcasts};

}  // namespace refract::wgsl_writer
