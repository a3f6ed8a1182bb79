#include "runtime/vulkan/allocation.h"

#include <cstdint>
#include <optional>
#include <utility>

#include "base/numbers.h"
#include "platform/machine.h"

namespace refract::runtime::vulkan {
namespace {

constexpr VkBufferUsageFlags kEveryUse =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
    VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
    VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT;

constexpr auto kHostAllocation = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;

struct Allocation {
  Owned<VkDeviceMemory> memory;
  Owned<VkBuffer> buffer;
  Location start;
};

// Makes the allocation's buffer. `next` extends its description.
VkMemoryRequirements CreateBuffer(LogicalDevice& device, size_t size, const void* next,
                                  Allocation& allocation) {
  const bool has_addresses = device.capabilities().has_buffer_addresses();
  allocation.buffer = device.Create(
      "vkCreateBuffer", vkCreateBuffer, vkDestroyBuffer,
      {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
       .pNext = next,
       .size = size,
       .usage = has_addresses ? kEveryUse | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : kEveryUse});
  allocation.start.buffer = allocation.buffer.get();
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(device.device(), allocation.start.buffer, &requirements);
  return requirements;
}

// Gives that buffer its memory. `next` extends the memory's description.
void BindMemory(LogicalDevice& device, size_t size, uint32_t type, const void* next,
                Allocation& allocation) {
  const bool has_addresses = device.capabilities().has_buffer_addresses();
  const VkMemoryAllocateFlagsInfo addressable = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
      .pNext = next,
      .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  allocation.memory = device.Allocate({.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .pNext = has_addresses ? &addressable : next,
                                       .allocationSize = size,
                                       .memoryTypeIndex = type});
  Location& start = allocation.start;
  start.memory = allocation.memory.get();
  device.Check("vkBindBufferMemory",
               vkBindBufferMemory(device.device(), start.buffer, start.memory, 0));
  if (!has_addresses) return;
  const VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                          .buffer = start.buffer};
  start.address = device.capabilities().IsAtLeast(VK_API_VERSION_1_2)
                      ? vkGetBufferDeviceAddress(device.device(), &info)
                      : vkGetBufferDeviceAddressKHR(device.device(), &info);
}

std::byte* Map(LogicalDevice& device, VkDeviceMemory memory) {
  void* mapped = nullptr;
  const VkResult result = vkMapMemory(device.device(), memory, 0, VK_WHOLE_SIZE, 0, &mapped);
  // When the host has no room, lavapipe 26 reports success and gives mmap's failure as the address.
  const bool has_no_address = mapped == nullptr || reinterpret_cast<intptr_t>(mapped) == -1;
  if (result == VK_ERROR_MEMORY_MAP_FAILED || (result == VK_SUCCESS && has_no_address)) {
    throw OutOfMemory("the host has no room for the device's memory");
  }
  device.Check("vkMapMemory", result);
  return static_cast<std::byte*>(mapped);
}

}  // namespace

Location Location::operator+(size_t bytes) const {
  return {memory, buffer, offset + bytes, address == 0 ? 0 : address + bytes,
          host == nullptr ? nullptr : host + bytes};
}

uint32_t ChooseMemoryType(const LogicalDevice& device, VkMemoryPropertyFlags properties,
                          uint32_t allowed) {
  if (const auto type = device.capabilities().FindMemoryType(properties, allowed)) return *type;
  throw DriverError("the Vulkan device has no memory of the type that a resource needs");
}

Region AllocateBuffer(LogicalDevice& device, size_t size, VkMemoryPropertyFlags properties) {
  const auto allocation = std::make_shared<Allocation>();
  const VkMemoryRequirements needed = CreateBuffer(device, size, nullptr, *allocation);
  BindMemory(device, needed.size, ChooseMemoryType(device, properties, needed.memoryTypeBits),
             nullptr, *allocation);
  Location& start = allocation->start;
  if ((properties & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0)
    start.host = Map(device, start.memory);
  return {allocation, &start};
}

Region AllocateShadowedBuffer(LogicalDevice& device, size_t size,
                              VkMemoryPropertyFlags properties) {
  struct Shadowed {
    Region buffer;
    // This is destroyed first, so the addresses are free by the time that the driver reuses them.
    std::shared_ptr<void> shadow;
  };
  const auto both = std::make_shared<Shadowed>();
  both->buffer = AllocateBuffer(device, size, properties);
  const VkDeviceAddress address = both->buffer->address;
  if (address != 0 && std::in_range<uintptr_t>(address))
    both->shadow = platform::AllocateAt(address, size);
  if (!both->shadow) throw OutOfMemory("the host cannot have memory at the device's addresses");
  return {both, both->buffer.get()};
}

Region ImportBuffer(LogicalDevice& device, std::span<std::byte> bytes) {
  // Vulkan imports aligned runs. The rest of the first and the last page is sure to be mapped.
  const size_t alignment = device.capabilities().import_alignment();
  const size_t before = reinterpret_cast<uintptr_t>(bytes.data()) % alignment;
  const size_t size = RoundUp(before + bytes.size(), alignment);
  if (alignment > platform::SizeOfPage() && size != bytes.size()) return nullptr;
  std::byte* const first = bytes.data() - before;

  const auto allocation = std::make_shared<Allocation>();
  const VkExternalMemoryBufferCreateInfo external = {
      .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
      .handleTypes = kHostAllocation};
  const VkImportMemoryHostPointerInfoEXT import = {
      .sType = VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT,
      .handleType = kHostAllocation,
      .pHostPointer = first};
  VkMemoryHostPointerPropertiesEXT offered = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_HOST_POINTER_PROPERTIES_EXT};
  try {
    const VkMemoryRequirements needed = CreateBuffer(device, size, &external, *allocation);
    device.Check(
        "vkGetMemoryHostPointerPropertiesEXT",
        vkGetMemoryHostPointerPropertiesEXT(device.device(), kHostAllocation, first, &offered));
    const std::optional<uint32_t> type = device.capabilities().FindMemoryType(
        VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, needed.memoryTypeBits & offered.memoryTypeBits);
    if (!type || needed.size > size) return nullptr;
    BindMemory(device, size, *type, &import, *allocation);
  } catch (const DriverError&) {
    return nullptr;  // A GPU's driver refuses read-only pages, for example, and those of files.
  }
  allocation->start.host = first;
  allocation->start = allocation->start + before;
  return {allocation, &allocation->start};
}

Region AllocateImageMemory(LogicalDevice& device, size_t size, uint32_t type) {
  const auto allocation = std::make_shared<Allocation>();
  allocation->memory = device.Allocate({.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                        .allocationSize = size,
                                        .memoryTypeIndex = type});
  allocation->start.memory = allocation->memory.get();
  // Only a map shows whether a driver for the CPU really got the memory.
  const Capabilities& capabilities = device.capabilities();
  if (capabilities.is_cpu() && capabilities.FindMemoryType(kSharedMemory, 1U << type)) {
    Map(device, allocation->start.memory);
  }
  return {allocation, &allocation->start};
}

}  // namespace refract::runtime::vulkan
