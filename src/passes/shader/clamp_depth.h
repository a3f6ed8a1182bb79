#pragma once

#include "ir/pass.h"

namespace refract::passes {

// WebGPU clamps the depth that a fragment writes to the viewport's range. Vulkan clamps only if
// depth clipping is turned off, and leaves a depth outside 0 to 1 undefined.
//
//   Before:  store @depth, %z
//
//   After:   %clamped: f32 = saturate %z
//            store @depth, %clamped
//
// With Options::depth_range, the bounds come from a new uniform buffer at that binding.
//
// Requires: only entry points store to outputs.
void ClampDepth(ir::Module& module, const Options& options);
inline constexpr ir::Pass kClampDepth = {.name = "clamp_depth",
                                         .run = ClampDepth,
                                         .needs_no = ir::kDescribedInterface,
                                         .adds = ir::kForeignOps};

}  // namespace refract::passes
