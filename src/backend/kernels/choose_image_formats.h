#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// An OpenCL image has no format until the launch, but a shader states the format of a texture that
// it writes, and the component type of any texture. The host chooses with -cl-image-format. By
// default, a written image has four channels of 32 bits.
//
//   Before:  global @out: ptr<handle, texture<f32, storage, 2d, write>, read> binding 0 1
//
//   After:   global @out: ptr<handle, texture<f32, storage, 2d, write, rgba32float>, read> ...
//
// OpenCL leaves it undefined to use an image with the wrong component type, so such a read gives
// zeros and such a write is dropped. A kernel that uses several types needs a chosen format.
//
// Requires:   each texture is loaded from a global in the function that uses it.
// Guarantees: each image has one global, and no kernel has an image_alias argument.
void ChooseImageFormats(ir::Module& module, const Options& options);
inline constexpr ir::Pass kChooseImageFormats = {
    .name = "choose_image_formats",
    .run = ChooseImageFormats,
    .needs_no = ir::kMemoryParameters | ir::kPointerArguments,
    .skips_shaders = true};

}  // namespace refract::kernels
