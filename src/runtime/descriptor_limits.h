// Decides when a kernel that was compiled for descriptors must be compiled again for device
// addresses.
#pragma once

#include "refract/options.h"
#include "refract/reflection.h"
#include "runtime/device.h"

namespace refract::runtime {

// Whether OpenCL C that is compiled with these options may be compiled again for addresses.
bool CanFallBackOnAddresses(const DeviceInfo& device, const Options& options);

// Whether to fall back on addresses: they are allowed, and either the kernel binds more buffers
// than the device can, or the launch gives a descriptor too large a range. Without a launch, only
// the first can be known.
bool OutgrowsDescriptors(const DeviceInfo& device, const Options& options, const EntryPoint& kernel,
                         const Launch& launch = {});

}  // namespace refract::runtime
