// When a kernel that was compiled for descriptors must be compiled again, for device addresses.
#pragma once

#include "refract/reflection.h"
#include "runtime/device.h"

namespace refract::runtime {

// Whether the kernel may bind more buffers than the device can.
bool HasTooManyBuffers(const EntryPoint& kernel, const Limits& limits);

// Whether the launch gives a descriptor a larger range than the device can bind.
bool HasTooLargeBuffer(const EntryPoint& kernel, const Launch& launch, const Limits& limits);

}  // namespace refract::runtime
