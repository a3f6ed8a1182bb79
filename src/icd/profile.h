// OpenCL requires more of a device than Vulkan guarantees. These functions decide what our device
// can truthfully claim.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/device.h"

namespace refract::icd {

// The least that OpenCL's full profile allows.
inline constexpr uint32_t kReadImages = 128;
inline constexpr uint32_t kWriteImages = 64;
inline constexpr uint32_t kConstantArguments = 8;

// Whether these limits and features meet every minimum of the full profile.
bool MeetsFullProfile(const runtime::DeviceInfo& device, FeatureSet features,
                      size_t largest_allocation);

// Whether a kernel can both read and write an image, in every format that OpenCL then requires.
bool HasReadWriteImages(const runtime::Device& device);

}  // namespace refract::icd
