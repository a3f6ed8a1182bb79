// Whole allocations of Vulkan memory.
#pragma once

#include <volk.h>

#include <cstddef>
#include <memory>
#include <span>

#include "runtime/vulkan/logical_device.h"

namespace refract::runtime::vulkan {

// The start of a range of memory, in each of the forms that Vulkan and the host use to refer to it.
struct Location {
  VkDeviceMemory memory = VK_NULL_HANDLE;
  // This buffer covers the whole allocation. Memory for images has none.
  VkBuffer buffer = VK_NULL_HANDLE;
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

// The buffers that these three functions make allow every usage.
Region AllocateBuffer(LogicalDevice& device, size_t size, VkMemoryPropertyFlags properties);
// Also gives the host memory at the buffer's device addresses, or throws OutOfMemory if it cannot
// have those. See Device::CreateShadowedBuffer.
Region AllocateShadowedBuffer(LogicalDevice& device, size_t size, VkMemoryPropertyFlags properties);
// Returns null if the driver cannot import that memory.
Region ImportBuffer(LogicalDevice& device, std::span<std::byte> bytes);

Region AllocateImageMemory(LogicalDevice& device, size_t size, uint32_t type);

}  // namespace refract::runtime::vulkan
