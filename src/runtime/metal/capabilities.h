// Finds Metal's devices, and says what each can do.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/capacity.h"
#include "runtime/device.h"
#include "runtime/metal/api.h"

namespace refract::runtime::metal {

// Intel's and AMD's GPUs need this alignment for the offset of a buffer in the `constant` space. No
// other use of a buffer needs more.
inline constexpr size_t kBufferAlignment = 256;
inline constexpr size_t kThreadgroupMemoryGranule = 16;

// Low-power GPUs come last. Throws DriverError if the system is too old for our MSL.
std::vector<objc::Ref<mtl::Device>> FindDevices();
std::vector<std::string> NamesOf(const std::vector<objc::Ref<mtl::Device>>& devices);

DeviceInfo Describe(mtl::Device* device);

// Takes MslRequirements::version. Throws Unsupported if this system's compiler is too old for it.
mtl::LanguageVersion ToLanguageVersion(uint32_t version);

// Throws Unsupported unless a host can write addresses and IDs straight into argument buffers.
void RequireArgumentBuffers(mtl::Device* device);

}  // namespace refract::runtime::metal
