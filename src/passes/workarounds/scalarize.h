// Workarounds that apply an op to each lane of a vector in turn.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

//   Before:  %r: vec2<f32> = min %x, %y
//   After:   %r: vec2<f32> = construct (min <%x.x>, <%y.x>), (min <%x.y>, <%y.y>)
//
// Guarantees: no min, max or clamp has a vector.
void ScalarizeMinMaxClamp(ir::Module& module);
inline constexpr ir::Pass kScalarizeMinMaxClamp = {.name = "scalarize_min_max_clamp",
                                                   .run = ScalarizeMinMaxClamp,
                                                   .needs_no = ir::kForeignOps,
                                                   .clears = ir::kVectorExtremes};

// Guarantees: no quantize_to_f16 has a vector.
void ScalarizeQuantization(ir::Module& module);
inline constexpr ir::Pass kScalarizeQuantization = {
    .name = "scalarize_quantization", .run = ScalarizeQuantization, .needs_no = ir::kForeignOps};

}  // namespace refract::workarounds
