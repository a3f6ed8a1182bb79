#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Works round the fault `cube_gradient_lanes`. The new code computes the mip level from the
// gradients, and samples at that level. That is right on every GPU, whereas gradients that were
// adjusted for Apple's GPUs would be wrong on the others.
//
//   Before:  t.sample(s, direction, gradientcube(x, y))
//   After:   t.sample(s, direction, level(cube_level(direction, x, y, float(t.get_width()))))
void SampleCubesByLevel(ir::Module& module);
inline constexpr ir::Pass kSampleCubesByLevel = {
    .name = "sample_cubes_by_level", .run = SampleCubesByLevel, .needs_no = ir::kCheckedTexels};

}  // namespace refract::msl
