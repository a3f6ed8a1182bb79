#pragma once

#include "runtime/device.h"
#include "runtime/opencl/api.h"

namespace refract::runtime::opencl {

// A device with one queue: what buffers and programs have in common.
struct Context {
  explicit Context(const DeviceRequest& request);

  Api api;
  cl_device_id device;
  Owned<cl_context> handle;
  Owned<cl_command_queue> queue;
};

}  // namespace refract::runtime::opencl
