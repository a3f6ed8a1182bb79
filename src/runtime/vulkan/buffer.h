#pragma once

#include <volk.h>

#include <span>

#include "runtime/device.h"
#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

// Compiled code reads a uniform buffer in pieces of this size, and others in whole words.
inline constexpr size_t kUniformGranule = 16;

// A buffer and the memory behind it. Its size is rounded up to that.
class Allocation {
 public:
  VkBuffer handle() const { return buffer_.get(); }

 protected:
  Allocation(Context& context, size_t size, VkMemoryPropertyFlags properties);

  VkDeviceMemory memory() const { return memory_.get(); }

 private:
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
};

// Memory that the host sees: for transfers, and for the few values of one launch.
class HostBuffer : public Allocation {
 public:
  HostBuffer(Context& context, size_t size);
  HostBuffer(Context& context, std::span<const std::byte> contents);

  std::span<std::byte> bytes() const { return bytes_; }

 private:
  std::span<std::byte> bytes_;
};

class DeviceBuffer final : public Buffer, public Allocation {
 public:
  DeviceBuffer(Context& context, size_t size);

  void Write(size_t offset, std::span<const std::byte> bytes) override;
  void Read(size_t offset, std::span<std::byte> bytes) override;
  VkDeviceAddress Address() const;

 private:
  void Copy(const Allocation& from, const Allocation& to, const VkBufferCopy& region);

  Context& context_;
};

}  // namespace refract::runtime::vulkan
