#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// A GPU divides by multiplying with a reciprocal, so Vulkan promises nothing if the reciprocal is
// out of range. A precise division must work there too. So we scale both operands down if a float's
// divisor is large, and divide halves as floats.
//
//   Before:  %q: f32 = div precise %x, %y
//
//   After:   %scale: f32 = select (abs %y > 2^126), 0.25f, 1.0f
//            %q: f32 = div precise (mul precise %x, %scale), (mul precise %y, %scale)
//
// Guarantees: a constant float divisor that is in range gets no scaling.
void WidenDivisionRange(ir::Module& module);
inline constexpr ir::Pass kWidenDivisionRange = {
    .name = "widen_division_range", .run = WidenDivisionRange, .needs_no = ir::kWideVectors};

}  // namespace refract::kernels
