// The driver that runs SPIR-V on a device of Vulkan 1.1 or later.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime {

std::vector<std::string> ListVulkanDevices();
std::unique_ptr<Device> OpenVulkan(const DeviceRequest& request);

}  // namespace refract::runtime
