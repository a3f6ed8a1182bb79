#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Many Vulkan devices that compute in f16 cannot pass it between stages.
//
//   Before:  store @color, %half
//
//   After:   %wide: f32 = convert %half
//            store @color, %wide
//
// Requires:   an f16 input or output is loaded or stored whole.
// Guarantees: no input or output holds f16.
void AdaptVaryings(ir::Module& module);
inline constexpr ir::Pass kAdaptVaryings = {"adapt_varyings", AdaptVaryings};

}  // namespace refract::passes
