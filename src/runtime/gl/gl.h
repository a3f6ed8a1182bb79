// This folder is the driver that runs GLSL on OpenGL 4.5, through EGL and with no window. Such a
// context compiles ES 3.00 and ES 3.10 too, by their own rules. Start at bindings.h, which binds a
// shader's resources from reflection.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime {

std::vector<std::string> ListGlDevices();
std::unique_ptr<Device> OpenGl(const DeviceRequest& request);

}  // namespace refract::runtime
