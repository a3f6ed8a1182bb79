#include "runtime/opencl/context.h"

#include "runtime/opencl/devices.h"

namespace refract::runtime::opencl {
namespace {

cl_device_id Choose(const Api& api, const DeviceRequest& request) {
  const std::vector<cl_device_id> devices = FindDevices(api);
  return devices[ChooseDevice(DeviceNames(api, devices), request)];
}

}  // namespace

Context::Context(const DeviceRequest& request)
    : api(LoadApi()),
      device(Choose(api, request)),
      handle(
          api.clCreateContext.Create(api.clReleaseContext, nullptr, 1, &device, nullptr, nullptr)),
      queue(api.clCreateCommandQueue.Create(api.clReleaseCommandQueue, handle.get(), device, 0)) {}

}  // namespace refract::runtime::opencl
