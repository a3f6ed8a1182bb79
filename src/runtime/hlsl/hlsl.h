// This folder is the driver that runs HLSL. DXC compiles it to SPIR-V, and the Vulkan driver runs
// that, so it tests the HLSL's meaning but runs no DXIL. Start at hlsl.cc, which wraps the Vulkan
// device, and then read translation.h.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime {

std::vector<std::string> ListHlslDevices();
std::unique_ptr<Device> OpenHlsl(const DeviceRequest& request);

}  // namespace refract::runtime
