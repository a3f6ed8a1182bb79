// The output normally calls the device's builtin functions. Where a driver gets one wrong, these
// passes remove the `builtin` mark, so that the writer prints our library's implementation instead.
//
//   Before:  func @normalize_f32x3 builtin "normalize"      After:  func @normalize_f32x3
#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// Does this for `normalize`, at every vector width.
void UseOwnNormalize(ir::Module& module);
inline constexpr ir::Pass kUseOwnNormalize = {"use_own_normalize", UseOwnNormalize};

// Does this for the saturating conversions from floats. Those from integers are never builtins.
void UseOwnSaturation(ir::Module& module);
inline constexpr ir::Pass kUseOwnSaturation = {"use_own_saturation", UseOwnSaturation};

}  // namespace refract::opencl
