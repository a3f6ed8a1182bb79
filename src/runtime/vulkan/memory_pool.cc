#include "runtime/vulkan/memory_pool.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/numbers.h"

namespace refract::runtime::vulkan {
namespace {

constexpr VkBufferUsageFlags kEveryUse =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
    VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
    VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;

struct Block {
  Owned<VkDeviceMemory> memory;
  Owned<VkBuffer> buffer;
  Location start;
};

}  // namespace

Location Location::operator+(size_t bytes) const {
  return {buffer, offset + bytes, address == 0 ? 0 : address + bytes,
          host == nullptr ? nullptr : host + bytes};
}

Region MemoryPool::Allocate(size_t size) {
  if (size > kLargestPooled) return AllocateBlock(RoundUp(size, kGranule));
  size = std::bit_ceil(std::max(size, kGranule));
  return {new Location(Take(size)), [this, size](const Location* location) {
            const std::unique_ptr<const Location> owner(location);
            const std::lock_guard lock(mutex_);
            free_[size].push_back(*location);
          }};
}

Location MemoryPool::Take(size_t size) {
  const std::lock_guard lock(mutex_);
  if (std::vector<Location>& free = free_[size]; !free.empty()) {
    const Location location = free.back();
    free.pop_back();
    return location;
  }
  if (used_of_last_block_ + size > kBlockSize) {
    blocks_.push_back(AllocateBlock(kBlockSize));
    used_of_last_block_ = 0;
  }
  return *blocks_.back() + std::exchange(used_of_last_block_, used_of_last_block_ + size);
}

Region MemoryPool::AllocateBlock(size_t size) {
  const bool has_addresses = device_.capabilities().has_buffer_addresses();
  const auto block = std::make_shared<Block>();
  block->buffer = device_.Create(
      "vkCreateBuffer", vkCreateBuffer, vkDestroyBuffer,
      {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
       .size = size,
       .usage = has_addresses ? kEveryUse | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : kEveryUse});
  Location& start = block->start;
  start.buffer = block->buffer.get();

  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(device_.device(), start.buffer, &requirements);
  block->memory = device_.Allocate(requirements, properties_);
  device_.Check("vkBindBufferMemory",
                vkBindBufferMemory(device_.device(), start.buffer, block->memory.get(), 0));

  if (has_addresses) {
    const VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                            .buffer = start.buffer};
    start.address = vkGetBufferDeviceAddressKHR(device_.device(), &info);
  }
  if ((properties_ & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0) {
    void* mapped = nullptr;
    device_.Check("vkMapMemory",
                  vkMapMemory(device_.device(), block->memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped));
    start.host = static_cast<std::byte*>(mapped);
  }
  return {block, &start};
}

}  // namespace refract::runtime::vulkan
