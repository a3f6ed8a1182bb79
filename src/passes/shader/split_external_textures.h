#pragma once

#include "ir/pass.h"

namespace refract::passes {

// A video decoder produces planes of luma and chroma, in its own color space, and perhaps cropped
// and rotated. So we give each external texture a second plane and a block of parameters, and pass
// them along wherever the texture is passed. The ops that read the texture become calls.
//
//   Before:  %t: texture<external, 2d, f32> = load @video
//            %color: vec4<f32> = texture_load %t, %xy
//
//   After:   %t: texture<external, 2d, f32> = load @video
//            %chroma: texture<sampled, 2d, f32> = load @video.second_plane
//            %color: vec4<f32> = call @load_external, %t, %chroma, @video.parameters, %xy
//
// If the options list no texture, the pass does nothing. Otherwise it refuses an external texture
// that is not listed.
//
// Guarantees: the module stays pruned; each external texture now stands for its first plane.
void SplitExternalTextures(ir::Module& module, const Options& options);
inline constexpr ir::Pass kSplitExternalTextures = {
    .name = "split_external_textures",
    .run = SplitExternalTextures,
    .needs_no = ir::kUnpruned | ir::kDescribedInterface,
    .adds = ir::kCheckedTexels | ir::kForeignOps | ir::kPointerArguments | ir::kBufferCopies};

}  // namespace refract::passes
