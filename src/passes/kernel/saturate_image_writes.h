#pragma once

#include "ir/pass.h"

namespace refract::passes {

// OpenCL clamps an integer to the range of the channel that it is written to. Vulkan leaves that
// undefined, and some drivers keep the low bits.
//
//   Before:  texture_store %image, %xy, %color
//
//   After:   %type: u32 = extract (texture_format %image), 1u
//            %largest: u32 = (255 for CL_UNSIGNED_INT8, 65535 for CL_UNSIGNED_INT16, or else all)
//            texture_store %image, %xy, (min %color, (splat %largest))
//
// Guarantees: a texture whose type names its format, as in WGSL, stays as it is.
void SaturateImageWrites(ir::Module& module);
inline constexpr ir::Pass kSaturateImageWrites = {.name = "saturate_image_writes",
                                                  .run = SaturateImageWrites,
                                                  .clears = ir::kUnsaturatedWrites,
                                                  .adds = ir::kFormatQueries | ir::kVectorExtremes};

}  // namespace refract::passes
