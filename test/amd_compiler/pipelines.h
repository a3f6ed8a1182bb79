// Builds pipelines from reflection alone. The runtime builds one only as it launches, which needs
// memory, and RADV has none without a GPU.
#pragma once

#include <span>

#include "refract/compiler.h"
#include "runtime/vulkan/logical_device.h"

namespace refract::test {

// Takes a compute stage, or a vertex and any fragment stage, each with one entry point. Throws a
// DriverError if the driver refuses them.
void BuildPipeline(runtime::vulkan::LogicalDevice& device, std::span<const Result> stages);

}  // namespace refract::test
