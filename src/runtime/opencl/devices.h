// Which OpenCL devices there are, and what each can do.
#pragma once

#include <string>
#include <vector>

#include "runtime/device.h"
#include "runtime/opencl/api.h"

namespace refract::runtime::opencl {

// Returns the devices of every platform, with GPUs first.
std::vector<cl_device_id> FindDevices(const Api& api);

std::vector<std::string> DeviceNames(const Api& api, const std::vector<cl_device_id>& devices);

DeviceInfo Describe(const Api& api, cl_device_id device);

}  // namespace refract::runtime::opencl
