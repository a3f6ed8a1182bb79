// Vulkan's names for a draw's state.
#pragma once

#include <volk.h>

#include <vector>

#include "runtime/device.h"

namespace refract::runtime::vulkan {

VkPipelineInputAssemblyStateCreateInfo AssemblyOf(const Drawing& drawing);
VkViewport ViewportOf(const DrawState& state, VkExtent2D frame);
VkRect2D ScissorOf(const DrawState& state, VkExtent2D frame);
VkPipelineRasterizationStateCreateInfo RasterizationOf(const DrawState& state);
VkPipelineDepthStencilStateCreateInfo DepthAndStencilOf(const Drawing& drawing);
// There is one for each of Drawing::colors.
std::vector<VkPipelineColorBlendAttachmentState> BlendingOf(const Drawing& drawing);

}  // namespace refract::runtime::vulkan
