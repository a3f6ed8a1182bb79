#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// OpenCL's fma must round once, but Vulkan's may round twice, so our library computes it in
// software. On a device that is known to round once, this pass uses the instruction instead.
//
//   Before:  %r: f32 = call @fma_f32, %a, %b, %c
//
//   After:   %r: f32 = fma precise %a, %b, %c
//
// Guarantees: halves keep the library's code, since a device may compute them in float.
void UseFusedFma(ir::Module& module);
inline constexpr ir::Pass kUseFusedFma = {
    .name = "use_fused_fma", .run = UseFusedFma, .needs_no = ir::kSplitVectors};

}  // namespace refract::spirv
