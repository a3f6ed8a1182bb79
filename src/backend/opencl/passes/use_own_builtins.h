// The output normally calls the device's builtin functions. Where a driver gets one wrong, these
// passes remove the `builtin` mark, so that the writer prints our library's implementation instead.
//
//   Before:  func @normalize_f32x3 builtin "normalize"      After:  func @normalize_f32x3
#pragma once

#include "ir/pass.h"

namespace refract::opencl {

template <ir::BuiltinKind kKind>
void UseOwn(ir::Module& module) {
  for (const ir::FunctionId id : module.functions) {
    if (module[id].builtin.kind == kKind) module[id].builtin = {};
  }
}

// Does this for `normalize`, at every vector width.
inline constexpr ir::Pass kUseOwnNormalize = {"use_own_normalize",
                                              UseOwn<ir::BuiltinKind::kNormalize>};

// Does this for the saturating conversions from floats. Those from integers are never builtins.
inline constexpr ir::Pass kUseOwnSaturation = {"use_own_saturation",
                                               UseOwn<ir::BuiltinKind::kSaturatingConversion>};

}  // namespace refract::opencl
