#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// GLSL has only a few ways to sample an array or a cube with a depth comparison. This pass
// expresses WGSL's other ways with those, and refuses the rest.
//
//   Before:  %lit: f32 = texture_sample <a cube, with a reference, at level 0>
//
//   After:   %lit: f32 = texture_sample <the cube, with the reference, and gradients of zero>
//
// An array of cubes takes no gradients either. A fragment stage gathers four comparisons from its
// level 0 and blends them, since WebGPU lets the implementation choose how comparisons are
// filtered.
void AdaptDepthComparisons(ir::Module& module);
inline constexpr ir::Pass kAdaptDepthComparisons = {.name = "adapt_depth_comparisons",
                                                    .run = AdaptDepthComparisons,
                                                    .needs_no = ir::kCheckedTexels,
                                                    .adds = ir::kForeignOps | ir::kVectorExtremes};

}  // namespace refract::glsl
