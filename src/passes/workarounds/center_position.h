// When a fragment stage runs once for each sample, Vulkan gives it the position of the sample, and
// WebGPU that of the pixel's centre. These passes change only such stages, and require that only an
// entry point's own function reads the position.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

//   Before:  %p: vec4<f32> = fragment_position
//   After:   %p: vec4<f32> = <floor(fragment_position.xy) + 0.5, fragment_position.zw>
void CenterPosition(ir::Module& module);
inline constexpr ir::Pass kCenterPosition = {"center_position", CenterPosition};

// Depth is linear across the screen, so its derivatives lead from the sample to the centre. This
// may run after CenterPosition, since that still reads the sample's own position.
//
//   After:   %step: vec2<f32> = <floor(%p.xy) + 0.5 - %p.xy>
//            %z: f32 = <%p.z + dpdx(%p.z) * %step.x + dpdy(%p.z) * %step.y>
void CenterDepth(ir::Module& module);
inline constexpr ir::Pass kCenterDepth = {"center_depth", CenterDepth};

}  // namespace refract::workarounds
