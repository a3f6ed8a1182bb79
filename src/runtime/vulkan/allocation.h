// Whole allocations of Vulkan memory.
#pragma once

#include <volk.h>

#include <cstddef>
#include <memory>
#include <span>

#include "runtime/vulkan/logical_device.h"

namespace refract::runtime::vulkan {

// Where some bytes begin, for each way of reaching them.
struct Location {
  VkDeviceMemory memory = VK_NULL_HANDLE;
  VkBuffer buffer = VK_NULL_HANDLE;  // Of all of that memory, unless it is for images.
  VkDeviceSize offset = 0;
  VkDeviceAddress address = 0;  // 0 if the device has no addresses.
  std::byte* host = nullptr;    // Null if the host cannot see the memory.

  Location operator+(size_t bytes) const;
};

// Owns the bytes at a location.
using Region = std::shared_ptr<const Location>;

// The first type that has the properties, of those whose bits are set in `allowed`.
uint32_t ChooseMemoryType(const LogicalDevice& device, VkMemoryPropertyFlags properties,
                          uint32_t allowed);

// The buffers of these two suit every use.
Region AllocateBuffer(LogicalDevice& device, size_t size, VkMemoryPropertyFlags properties);
// Null if the driver will not take that memory.
Region ImportBuffer(LogicalDevice& device, std::span<std::byte> bytes);

Region AllocateImageMemory(LogicalDevice& device, size_t size, uint32_t type);

}  // namespace refract::runtime::vulkan
