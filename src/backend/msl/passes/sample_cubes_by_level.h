#pragma once

#include "ir/pass.h"

namespace refract::msl {

// A workaround. A cube texture that is sampled with gradients is sampled at the level that they
// select instead. That is right on every GPU, where gradients that suit Apple's would suit no
// other.
//
//   Before:  t.sample(s, direction, gradientcube(x, y))
//   After:   t.sample(s, direction, level(cube_level(direction, x, y, float(t.get_width()))))
void SampleCubesByLevel(ir::Module& module);
inline constexpr ir::Pass kSampleCubesByLevel = {
    .name = "sample_cubes_by_level", .run = SampleCubesByLevel, .needs_no = ir::kCheckedTexels};

}  // namespace refract::msl
