#include "runtime/drivers/drivers.h"

#include <array>

#include "runtime/opencl/opencl.h"
#include "runtime/vulkan/vulkan.h"

namespace refract::runtime {
namespace {

constexpr auto kDrivers = std::to_array<Driver>({
    {"vulkan", ListVulkanDevices, OpenVulkan},
    {"opencl", ListOpenClDevices, OpenOpenCl},
});

}  // namespace

std::span<const Driver> Drivers() { return kDrivers; }

const Driver* FindDriver(std::string_view name) {
  for (const Driver& driver : kDrivers) {
    if (driver.name == name) return &driver;
  }
  return nullptr;
}

}  // namespace refract::runtime
