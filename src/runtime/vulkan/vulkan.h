// This folder is the driver that runs SPIR-V on a device of Vulkan 1.1 or later. Start at
// program.h, which turns reflection into a pipeline and a launch. context.h holds the open device,
// and stream.h submits the commands in batches.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime {

std::vector<std::string> ListVulkanDevices();
std::unique_ptr<Device> OpenVulkan(const DeviceRequest& request);

}  // namespace refract::runtime
