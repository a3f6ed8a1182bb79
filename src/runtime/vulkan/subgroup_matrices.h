// VK_KHR_cooperative_matrix, which is newer than the oldest headers that we build with.
#pragma once

#include <volk.h>

#include <string>
#include <vector>

#include "refract/reflection.h"

namespace refract::runtime::vulkan {

inline constexpr const char* kMatrixExtension = "VK_KHR_cooperative_matrix";
inline constexpr auto kMatrixFeaturesType = static_cast<VkStructureType>(1000506000);

// This has the layout of VkPhysicalDeviceCooperativeMatrixFeaturesKHR.
using MatrixFeatures = VkPhysicalDeviceCooperativeMatrixFeaturesNV;

// An older validation layer reports every use of the extension as an error.
bool LayerKnowsMatrices();

// Returns the configurations that WGSL can use. The device must have the extension.
std::vector<SubgroupMatrixConfig> ListMatrixConfigs(VkPhysicalDevice device, VkInstance instance);

// Gives text such as "16x8x16 f16 to f32".
std::string Describe(const SubgroupMatrixConfig& config);

}  // namespace refract::runtime::vulkan
