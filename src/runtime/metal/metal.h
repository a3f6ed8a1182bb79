// The driver that runs MSL on Apple's Metal, from macOS 11. It is plain C++ that loads the
// Objective-C runtime and the frameworks on first use, so it compiles on every system.
//
//   objc           typed messages, owning references and autorelease pools. Start here.
//   api            the classes, constants and messages of Metal that we use
//   capabilities   the devices, and what each can do
//   stream         command buffers, their failures, and timestamps
//   context        what buffers, textures and programs share
//   program        Apple's compiler, compute pipelines and launches
//   bindings       a function's arguments, in the slots that reflection names
//   drawing        render pipelines and passes
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime {

std::vector<std::string> ListMetalDevices();
std::unique_ptr<Device> OpenMetal(const DeviceRequest& request);

}  // namespace refract::runtime
