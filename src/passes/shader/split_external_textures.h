#pragma once

#include <span>

#include "ir/module.h"
#include "refract/options.h"

namespace refract::passes {

// A decoder gives video as planes of luma and chroma, in its own color space, cropped and rotated.
// So each external texture gets a second plane and a block of parameters, which go wherever it
// goes, and the ops that read it become calls.
//
//   Before:  %t: texture<external, 2d, f32> = load @video
//            %color: vec4<f32> = texture_load %t, %xy
//
//   After:   %t: texture<external, 2d, f32> = load @video
//            %chroma: texture<sampled, 2d, f32> = load @video.second_plane
//            %color: vec4<f32> = call @load_external, %t, %chroma, @video.parameters, %xy
//
// With no `textures` it does nothing. Otherwise it refuses an external texture that is not listed.
//
// Requires:   the module is pruned.
// Guarantees: it still is; what remains of an external texture is its first plane.
void SplitExternalTextures(ir::Module& module, std::span<const ExternalTexture> textures);

}  // namespace refract::passes
