#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// In GLSL, precision is a property of variables. An expression takes its precision from its
// operands, and a few of ES's built-ins have a low one. And only arithmetic whose result goes to a
// `precise` variable is safe from contraction. This pass names those results, so that the printer
// declares a variable for each.
//
//   Before:  %1: vec2<f32> = unpack2x16_float %bits
//
//   After:   %exact: vec2<f32> = unpack2x16_float %bits
void KeepPrecision(ir::Module& module);
inline constexpr ir::Pass kKeepPrecision = {
    .name = "keep_precision", .run = KeepPrecision, .needs_no = ir::kForeignOps};

}  // namespace refract::glsl
