#pragma once

#include <string_view>

#include "refract/options.h"

namespace refract::runtime::opencl {

// Identifies the driver from CL_PLATFORM_NAME and CL_DRIVER_VERSION. The device's vendor would not
// identify it, because PoCL and our own driver run on many vendors' devices.
TargetDriver IdentifyDriver(std::string_view platform, std::string_view version);

}  // namespace refract::runtime::opencl
