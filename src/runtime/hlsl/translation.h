#pragma once

#include <cstddef>
#include <string>

#include "refract/compiler.h"
#include "runtime/device.h"

namespace refract::runtime::hlsl {

// Compiles one entry point of Refract's HLSL output for a Vulkan device, in three steps:
//
//   1. The declarations get DXC's attributes for Vulkan. A resource's binding is its position in
//      what FillSlots returns for the HLSL.
//   2. The program at the path `dxc` compiles that to SPIR-V, with the options that make built-in
//      values and constant buffers mean what they do in Direct3D.
//   3. Refract reads that SPIR-V and writes it again, to work round the faults of the device's
//      driver. It adds no guards, which would hide any that the HLSL lacks.
Result Translate(const std::string& dxc, std::string code, const Reflection& reflection,
                 size_t entry_point, const DeviceInfo& device);

}  // namespace refract::runtime::hlsl
