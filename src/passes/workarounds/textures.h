// Workarounds that rewrite the sampling of textures. vulkan_rows.h describes the faults.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// Some drivers measure a cube texture's explicit gradient by stepping along it from the sampled
// point. The result is too small if the step ends on another face. For such a sample, the new code
// computes the mip level by Vulkan's formula. Other samples keep their gradients, and therefore
// their anisotropic filtering.
//
//   After:   if <both steps stay on the face> { texture_sample <with gradients along the face> }
//            else { texture_sample <at level log2 of the longer step, in texels> }
void KeepCubeGradientsOnFace(ir::Module& module);
inline constexpr ir::Pass kKeepCubeGradientsOnFace = {
    .name = "keep_cube_gradients_on_face",
    .run = KeepCubeGradientsOnFace,
    .needs_no = ir::kCheckedTexels,
    .adds = ir::kForeignOps | ir::kVectorExtremes};

// Replaces a depth comparison on a 2D texture with a gather of four comparisons from mip level 0,
// which are blended bilinearly. WebGPU lets the implementation choose how comparisons are filtered.
//
// Requires:   a comparison's explicit level is 0, as in WGSL.
// Guarantees: a comparison still samples a 2D texture only if it has no explicit level and the
//             texture has several.
void CompareDepthsByGathering(ir::Module& module);
inline constexpr ir::Pass kCompareDepthsByGathering = {.name = "compare_depths_by_gathering",
                                                       .run = CompareDepthsByGathering,
                                                       .needs_no = ir::kCheckedTexels,
                                                       .adds = ir::kForeignOps};

}  // namespace refract::workarounds
