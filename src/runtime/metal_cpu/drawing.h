// Plays the part of a Metal host. It sets up a Drawing as WebGPU would, and runs the two stages.
#pragma once

#include "runtime/device.h"

namespace refract::runtime::metal_cpu {

// Both shaders are CpuPrograms. If either is trapped, the frames keep what they held.
void Draw(const Drawing& drawing);

}  // namespace refract::runtime::metal_cpu
