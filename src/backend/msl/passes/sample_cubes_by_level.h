#pragma once

#include "ir/module.h"

namespace refract::msl {

// A workaround. A cube texture that is sampled with gradients is sampled at the level that they
// select instead. That is right on every GPU, where gradients that suit Apple's would suit no
// other.
//
//   Before:  t.sample(s, direction, gradientcube(x, y))
//   After:   t.sample(s, direction, level(cube_level(direction, x, y, float(t.get_width()))))
void SampleCubesByLevel(ir::Module& module);

}  // namespace refract::msl
