// Workarounds that apply an op to each lane of a vector in turn.
#pragma once

#include "ir/module.h"

namespace refract::workarounds {

//   Before:  %r: vec2<f32> = min %x, %y
//   After:   %r: vec2<f32> = construct (min <%x.x>, <%y.x>), (min <%x.y>, <%y.y>)
//
// Guarantees: no min, max or clamp has a vector.
void ScalarizeMinMaxClamp(ir::Module& module);

// Guarantees: no quantize_to_f16 has a vector.
void ScalarizeQuantization(ir::Module& module);

}  // namespace refract::workarounds
