#pragma once

#include "ir/pass.h"

namespace refract::passes {

// In OpenCL a kernel can ask for an image's format, and may read the image as floats in one branch
// and as integers in another. Vulkan's and Metal's textures allow neither. So the host passes the
// format as a hidden argument, and binds the same texture again for each further component type.
// The kernel passes these on to its callees.
//
//   Before:  func @k(%a: texture<f32>) {          After:  func @k(%a: texture<f32>,
//              %f: vec2<u32> = texture_format %a                  %a_format: vec2<u32>,
//              %t: vec4<i32> = texture_load %a                    %a_i32: texture<i32>) {
//                                                           %t: vec4<i32> = texture_load %a_i32
//
// Guarantees: no texture_format remains; every texel has its texture's component type; a kernel's
//             new parameters are hidden ones, in the order of their images.
void PassImageFormats(ir::Module& module);
inline constexpr ir::Pass kPassImageFormats = {.name = "pass_image_formats",
                                               .run = PassImageFormats,
                                               .needs_no = ir::kUnpruned | ir::kDescribedInterface,
                                               .clears = ir::kFormatQueries,
                                               .adds = ir::kKernelParameters};

}  // namespace refract::passes
