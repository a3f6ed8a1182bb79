#pragma once

#include <span>

#include "ir/module.h"
#include "refract/options.h"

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
// If `textures` is empty, the pass does nothing. Otherwise it refuses an external texture that is
// not listed.
//
// Requires:   the module is pruned.
// Guarantees: the module is still pruned; each external texture now stands for its first plane.
void SplitExternalTextures(ir::Module& module, std::span<const ExternalTexture> textures);

}  // namespace refract::passes
