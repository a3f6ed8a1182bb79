#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// Vulkan's rules for passing values between stages differ from WGSL's. Points have no size unless
// the vertex stage writes one, and many devices that compute in f16 cannot pass it between stages.
//
//   Before:  store @color, %half
//
//   After:   store @point_size, 1.0f
//            %wide: f32 = convert %half
//            store @color, %wide
//
// Requires:   an f16 input or output is loaded or stored whole.
// Guarantees: every vertex entry point writes a point size; no input or output holds f16.
void AdaptVaryings(ir::Module& module);
inline constexpr ir::Pass kAdaptVaryings = {"adapt_varyings", AdaptVaryings};

}  // namespace refract::spirv
