// A stand-in for a Metal device, which runs MSL text on the CPU and is strict about what MSL leaves
// undefined. docs/metal.md says what it catches.
//
//   translation     MSL to C++, and the kernels' attributes
//   compiler        C++ to a loaded library, with the installed clang-22
//   arguments       a launch's memory, copied between guards
//   child_process   where the kernel runs, and how a trap comes back
//   scheduler       threads, barriers and SIMD groups
//   texture_unit    reading, writing and sampling textures
#pragma once

#include <memory>

#include "runtime/device.h"

namespace refract::runtime {

// Throws DriverError if clang-22 is not installed. So does a dispatch that is trapped.
std::unique_ptr<Device> OpenMetalCpu();

}  // namespace refract::runtime
