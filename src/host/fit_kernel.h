#pragma once

#include "runtime/device.h"

namespace refract::host {

// Changes the options if the kernel's code does not suit the launch, and then returns true. On
// Vulkan, its buffers may be too many or too large for descriptors. In WGSL, HLSL and GLSL, the
// code depends on the images' formats and on which buffers are the same.
bool FitKernel(const runtime::DeviceInfo& device, const EntryPoint& kernel,
               const runtime::Launch& launch, Options& options);

}  // namespace refract::host
