// Runs compiled code on Vulkan, knowing nothing of it but its reflection. So WGSL and OpenCL C take
// the same path. Textures and samplers are left out, to keep it short.
#pragma once

#include <refract/compiler.h>

#include <array>
#include <cstddef>
#include <map>
#include <span>
#include <string>

#include "device.h"

// The bytes of a buffer or a value. Those of a writable buffer are replaced with what the shader
// left there. For a `local` pointer only the size counts.
using Argument = std::span<std::byte>;

struct Launch {
  std::string entry_point;
  std::map<std::string, Argument> arguments;  // By their names in the source.
  std::array<uint32_t, 3> workgroups = {1, 1, 1};
  std::array<uint32_t, 3> workgroup_size = {1, 1, 1};  // If the source leaves it open.
};

// Returns when the shader has finished. Throws std::runtime_error.
void Dispatch(Device& device, const refract::Result& compiled, const Launch& launch);
