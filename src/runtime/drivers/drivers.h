// The list of drivers, for finding one by its name. It is a library of its own, so that a program
// that needs only one driver does not link the others.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime {

// Both functions throw a DriverError if the driver is not installed.
struct Driver {
  std::string_view name;  // As `--driver` takes it.
  Target target;          // What its devices run.
  std::vector<std::string> (*list_devices)();
  std::unique_ptr<Device> (*open)(const DeviceRequest&);
};

// The default is first. It is Metal on a Mac, and Vulkan elsewhere.
std::span<const Driver> Drivers();

// Null if there is none of that name.
const Driver* FindDriver(std::string_view name);

}  // namespace refract::runtime
