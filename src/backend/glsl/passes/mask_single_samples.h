#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// OpenGL ignores a fragment's sample mask in a frame that has one sample, and WebGPU does not. So
// a shader that writes a mask ends by discarding such a fragment, once its other work is done.
//
//   Before:  store @mask, %m         After:  store @mask, %m
//            return                          if <one sample, and its bit is clear> { discard }
//                                            return
void MaskSingleSamples(ir::Module& module);
inline constexpr ir::Pass kMaskSingleSamples = {.name = "mask_single_samples",
                                                .run = MaskSingleSamples,
                                                .adds = ir::kUnpruned | ir::kIntrinsics};

}  // namespace refract::glsl
