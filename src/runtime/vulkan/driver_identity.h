#pragma once

#include <volk.h>

#include "refract/options.h"

namespace refract::runtime::vulkan {

// Which driver this is, and its version as its makers number it. `driver` is all zeros for a device
// that is too old to give it.
TargetDriver IdentifyDriver(const VkPhysicalDeviceProperties& device,
                            const VkPhysicalDeviceDriverProperties& driver);

}  // namespace refract::runtime::vulkan
