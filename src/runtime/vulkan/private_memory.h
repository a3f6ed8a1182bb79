// NVIDIA's driver has room for only so many private variables, and past that fails to make the
// pipeline with no word of why. Vulkan has no query for the limit, and the driver may optimize a
// variable away, so we try first and explain afterwards.
#pragma once

#include <cstdint>
#include <span>

#include "refract/options.h"
#include "runtime/device.h"

namespace refract::runtime::vulkan {

// The size of all the function and private variables in a SPIR-V module, without padding.
uint64_t CountPrivateBytes(std::span<const uint32_t> words);

// Throws Unsupported if that many bytes explain the driver's failure to make a pipeline.
void BlamePrivateMemory(const DriverError& failure, TargetDriver driver, uint64_t bytes);

}  // namespace refract::runtime::vulkan
