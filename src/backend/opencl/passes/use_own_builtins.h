// The output calls the device's own builtin functions. These passes make it carry our library's
// code instead, for the ones that some driver gets wrong.
//
//   Before:  func @normalize_f32x3 builtin "normalize"      After:  func @normalize_f32x3
#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// normalize, at every width.
void UseOwnNormalize(ir::Module& module);
inline constexpr ir::Pass kUseOwnNormalize = {"use_own_normalize", UseOwnNormalize};

// The saturating conversions from floating point. Those from integers are never builtins.
void UseOwnSaturation(ir::Module& module);
inline constexpr ir::Pass kUseOwnSaturation = {"use_own_saturation", UseOwnSaturation};

}  // namespace refract::opencl
