// This folder is the driver that runs WGSL on wgpu-native, an implementation of WebGPU that it
// loads on first use. Start at program.h, which launches, and at drawing.cc.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime {

std::vector<std::string> ListWebGpuDevices();
std::unique_ptr<Device> OpenWebGpu(const DeviceRequest& request);

}  // namespace refract::runtime
