#pragma once

#include <volk.h>

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/vulkan/logical_device.h"

namespace refract::runtime::vulkan {

// Where some bytes begin, for each way of reaching them.
struct Location {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceSize offset = 0;
  VkDeviceAddress address = 0;  // 0 if the device has no addresses.
  std::byte* host = nullptr;    // Null if the host cannot see the memory.

  Location operator+(size_t bytes) const;
};

// Owns the bytes at a location.
using Region = std::shared_ptr<const Location>;

// Buffer memory of one type. Vulkan's allocations are slow and a device may allow only 4,096, so
// small regions are cut from shared blocks, in powers of two, and kept for reuse.
class MemoryPool {
 public:
  static constexpr size_t kLargestPooled = size_t{4} << 20;

  MemoryPool(LogicalDevice& device, VkMemoryPropertyFlags properties)
      : device_(device), properties_(properties) {}

  // A region suits every use, and its size is rounded up to kGranule. The pool must outlive it.
  Region Allocate(size_t size);

 private:
  static constexpr size_t kGranule = 256;  // No device asks for more alignment.
  static constexpr size_t kBlockSize = 4 * kLargestPooled;

  Region AllocateBlock(size_t size);
  Location Take(size_t size);

  LogicalDevice& device_;
  VkMemoryPropertyFlags properties_;

  std::mutex mutex_;
  std::vector<Region> blocks_;
  size_t used_of_last_block_ = kBlockSize;
  std::map<size_t, std::vector<Location>> free_;  // By size.
};

}  // namespace refract::runtime::vulkan
