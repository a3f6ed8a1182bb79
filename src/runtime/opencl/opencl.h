// This folder is the driver that runs OpenCL C on a device of OpenCL 1.2 or later. Start at
// program.h, which builds the text and sets a kernel's arguments from reflection.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime {

std::vector<std::string> ListOpenClDevices();
std::unique_ptr<Device> OpenOpenCl(const DeviceRequest& request);

}  // namespace refract::runtime
