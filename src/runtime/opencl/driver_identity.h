#pragma once

#include <string_view>

#include "refract/options.h"

namespace refract::runtime::opencl {

// From CL_PLATFORM_NAME and CL_DRIVER_VERSION. The device's vendor does not tell whose compiler it
// is, since PoCL and our own driver run on many vendors' devices.
TargetDriver IdentifyDriver(std::string_view platform, std::string_view version);

}  // namespace refract::runtime::opencl
