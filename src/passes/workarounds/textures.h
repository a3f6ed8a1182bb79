// Workarounds that rewrite the sampling of textures. vulkan_rows.h describes the faults.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// Some drivers measure a cube texture's explicit gradient by taking that step, which comes out too
// short if it ends on another face. Where a step would, the level is worked out by Vulkan's formula
// instead. Other samples keep their gradients, and so their anisotropic filtering.
//
//   After:   if <both steps stay on the face> { texture_sample <with gradients along the face> }
//            else { texture_sample <at level log2 of the longer step, in texels> }
void KeepCubeGradientsOnFace(ir::Module& module);
inline constexpr ir::Pass kKeepCubeGradientsOnFace = {
    .name = "keep_cube_gradients_on_face",
    .run = KeepCubeGradientsOnFace,
    .needs_no = ir::kCheckedTexels,
    .adds = ir::kForeignOps | ir::kVectorExtremes};

// Compares a 2D depth texture by gathering four results from its first level, and blending them by
// distance. WebGPU leaves it to the implementation how comparisons are filtered.
//
// Requires:   a comparison's explicit level is 0, as in WGSL.
// Guarantees: a 2D texture is compared by sampling only where there are levels to choose from.
void CompareDepthsByGathering(ir::Module& module);
inline constexpr ir::Pass kCompareDepthsByGathering = {.name = "compare_depths_by_gathering",
                                                       .run = CompareDepthsByGathering,
                                                       .needs_no = ir::kCheckedTexels,
                                                       .adds = ir::kForeignOps};

}  // namespace refract::workarounds
