// A stand-in for a Metal device, which runs MSL text on the CPU and is strict about what MSL leaves
// undefined. docs/metal.md says what it catches.
//
//   program            a loaded program, and how one of its functions is run. Start here.
//   signature          each function's inputs and outputs, from its attributes
//   translation        MSL to C++
//   compiler           C++ to a loaded library, with the installed clang-22
//   arguments          a launch's memory, copied between guards
//   child_process      where a function runs, and how a trap comes back
//   scheduler          threads, barriers, SIMD groups and helpers
//   texture_unit       reading, writing and sampling textures
//
//   drawing            a Drawing as Metal's render state, and the order of the stages
//   vertex_stage       vertex attributes, and the vertex function
//   fragment_linkage   where a fragment function's inputs come from, and its outputs go
//   fragment_stage     quads, and the fragment function
//   raster/            the fixed-function rasterizer
#pragma once

#include <memory>

#include "runtime/device.h"

namespace refract::runtime {

// Throws DriverError if clang-22 is not installed. So does a dispatch or a draw that is trapped.
std::unique_ptr<Device> OpenMetalCpu();

}  // namespace refract::runtime
