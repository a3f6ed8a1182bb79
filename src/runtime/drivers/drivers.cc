#include "runtime/drivers/drivers.h"

#include <array>

#include "runtime/gl/gl.h"
#include "runtime/hlsl/hlsl.h"
#include "runtime/metal/metal.h"
#include "runtime/metal_cpu/metal_cpu.h"
#include "runtime/opencl/opencl.h"
#include "runtime/vulkan/vulkan.h"
#include "runtime/webgpu/webgpu.h"

namespace refract::runtime {
namespace {

#ifdef REFRACT_WITHOUT_METAL_CPU
std::unique_ptr<Device> OpenMetalCpuDevice(const DeviceRequest& /*request*/) {
  throw DriverError("metal-cpu is built only on Linux; on a Mac, use the driver 'metal'");
}
#else
std::unique_ptr<Device> OpenMetalCpuDevice(const DeviceRequest& request) {
  std::unique_ptr<Device> device = OpenMetalCpu();
  ChooseDevice({&device->info().name, 1}, request);
  return device;
}
#endif

std::vector<std::string> ListMetalCpuDevices() { return {OpenMetalCpuDevice({})->info().name}; }

#ifdef REFRACT_WITHOUT_GL
[[noreturn]] void FailWithoutGl() {
  throw DriverError("this build had no headers for EGL and OpenGL (Debian: libegl-dev, libgl-dev)");
}
constexpr Driver kGl = {"gl", Target::kGlsl, []() -> std::vector<std::string> { FailWithoutGl(); },
                        [](const DeviceRequest&) -> std::unique_ptr<Device> { FailWithoutGl(); }};
#else
constexpr Driver kGl = {"gl", Target::kGlsl, ListGlDevices, OpenGl};
#endif

constexpr Driver kVulkan = {"vulkan", Target::kSpirv, ListVulkanDevices, OpenVulkan};
constexpr Driver kOpenCl = {"opencl", Target::kOpenCl, ListOpenClDevices, OpenOpenCl};
constexpr Driver kHlsl = {"hlsl", Target::kHlsl, ListHlslDevices, OpenHlsl};
constexpr Driver kMetal = {"metal", Target::kMsl, ListMetalDevices, OpenMetal};
constexpr Driver kMetalCpu = {"metal-cpu", Target::kMsl, ListMetalCpuDevices, OpenMetalCpuDevice};
constexpr Driver kWebGpu = {"webgpu", Target::kWgsl, ListWebGpuDevices, OpenWebGpu};

#ifdef __APPLE__
constexpr std::array kDrivers = {kMetal, kVulkan, kOpenCl, kMetalCpu, kWebGpu, kHlsl, kGl};
#else
constexpr std::array kDrivers = {kVulkan, kOpenCl, kMetal, kMetalCpu, kWebGpu, kHlsl, kGl};
#endif

}  // namespace

std::span<const Driver> Drivers() { return kDrivers; }

const Driver* FindDriver(std::string_view name) {
  for (const Driver& driver : kDrivers) {
    if (driver.name == name) return &driver;
  }
  return nullptr;
}

}  // namespace refract::runtime
