// WebGPU's numbers for the runtime's formats and states.
#pragma once

#include "runtime/device.h"
#include "runtime/webgpu/abi.h"

namespace refract::runtime::webgpu {

// Returns 0 for a format that WebGPU lacks.
Enum FormatOf(const TexelFormat& format);
// Throws Unsupported for a format that WebGPU lacks.
Enum FormatOf(const VertexInput& input);

Enum Convert(Topology topology);
Enum Convert(StencilOperation operation);

// For the enums that are in WebGPU's order, which counts from 1.
template <typename Ours>
Enum InSameOrder(Ours value) {
  return static_cast<Enum>(value) + 1;
}

}  // namespace refract::runtime::webgpu
