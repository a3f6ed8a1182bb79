#include "runtime/vulkan/buffer.h"

#include <algorithm>

#include "base/numbers.h"

namespace refract::runtime::vulkan {

Allocation::Allocation(Context& context, size_t size, VkMemoryPropertyFlags properties) {
  VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                             VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                             VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
  if (context.capabilities().has_buffer_addresses()) {
    usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  }
  buffer_ = context.Create("vkCreateBuffer", vkCreateBuffer, vkDestroyBuffer,
                           {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                            .size = RoundUp(size, kUniformGranule),
                            .usage = usage});
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(context.device(), handle(), &requirements);
  memory_ = context.Allocate(requirements, properties);
  context.Check("vkBindBufferMemory", vkBindBufferMemory(context.device(), handle(), memory(), 0));
}

HostBuffer::HostBuffer(Context& context, size_t size)
    : Allocation(context, size,
                 VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) {
  void* mapped = nullptr;
  context.Check("vkMapMemory",
                vkMapMemory(context.device(), memory(), 0, VK_WHOLE_SIZE, 0, &mapped));
  bytes_ = {static_cast<std::byte*>(mapped), size};
}

HostBuffer::HostBuffer(Context& context, std::span<const std::byte> contents)
    : HostBuffer(context, contents.size()) {
  std::ranges::copy(contents, bytes_.begin());
}

DeviceBuffer::DeviceBuffer(Context& context, size_t size)
    : Allocation(context, size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), context_(context) {}

void DeviceBuffer::Write(size_t offset, std::span<const std::byte> bytes) {
  Copy(HostBuffer(context_, bytes), *this, {.dstOffset = offset, .size = bytes.size()});
}

void DeviceBuffer::Read(size_t offset, std::span<std::byte> bytes) {
  const HostBuffer staging(context_, bytes.size());
  Copy(*this, staging, {.srcOffset = offset, .size = bytes.size()});
  std::ranges::copy(staging.bytes(), bytes.begin());
}

VkDeviceAddress DeviceBuffer::Address() const {
  if (!context_.capabilities().has_buffer_addresses()) {
    throw Unsupported("the device lacks bufferDeviceAddress, which '--pointers addresses' needs");
  }
  const VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                          .buffer = handle()};
  return vkGetBufferDeviceAddressKHR(context_.device(), &info);
}

void DeviceBuffer::Copy(const Allocation& from, const Allocation& to, const VkBufferCopy& region) {
  context_.Submit([&](VkCommandBuffer commands) {
    vkCmdCopyBuffer(commands, from.handle(), to.handle(), 1, &region);
  });
}

}  // namespace refract::runtime::vulkan
