// When a fragment shader runs once for each sample, Vulkan gives it the sample's position, but
// WebGPU requires the position of the pixel's centre. These passes change only such shaders. They
// require that the entry point itself reads the position, and not a function that it calls.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

//   Before:  %p: vec4<f32> = fragment_position
//   After:   %p: vec4<f32> = <floor(fragment_position.xy) + 0.5, fragment_position.zw>
void CenterPosition(ir::Module& module);
inline constexpr ir::Pass kCenterPosition = {"center_position", CenterPosition};

// Moves the depth to the pixel's centre too. Depth is linear across the screen, so its derivatives
// give the difference. This pass may follow CenterPosition, whose output still reads the sample's
// own position.
//
//   After:   %step: vec2<f32> = <floor(%p.xy) + 0.5 - %p.xy>
//            %z: f32 = <%p.z + dpdx(%p.z) * %step.x + dpdy(%p.z) * %step.y>
void CenterDepth(ir::Module& module);
inline constexpr ir::Pass kCenterDepth = {"center_depth", CenterDepth};

}  // namespace refract::workarounds
