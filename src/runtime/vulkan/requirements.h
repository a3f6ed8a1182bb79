// Checks of what code and its launches need against what a device has. Vulkan makes none of them,
// and gives wrong results or crashes instead. Each throws Unsupported.
#pragma once

#include <volk.h>

#include <array>
#include <string_view>

#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

// `what` is a plural, such as "descriptor sets".
void RequireAtMost(size_t needed, size_t limit, std::string_view what);

void RequireFeatures(const VulkanRequirements& needed, const Capabilities& device);

// Checks the workgroup's memory and its subgroups.
void RequireWorkgroupFits(const Context& context, const EntryPoint& entry_point,
                          const Launch& launch);

// Checks that the texture's format allows what the resource is declared to do.
void RequireAccess(const Context& context, const Resource& resource, const Texture& texture);

// The array is indexed by VkDescriptorType.
using DescriptorCounts = std::array<size_t, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1>;
void RequireRoomInStage(const DescriptorCounts& counts, const VkPhysicalDeviceLimits& limits);
void RequireRoomInPipeline(const DescriptorCounts& counts, const VkPhysicalDeviceLimits& limits);

}  // namespace refract::runtime::vulkan
