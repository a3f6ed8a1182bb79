#pragma once

#include <volk.h>

#include <span>

#include "runtime/device.h"
#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

// A region of the device's memory. Where the host cannot see it, bytes pass through host memory.
class DeviceBuffer final : public Buffer {
 public:
  DeviceBuffer(Context& context, size_t size);
  // An imported region is the application's own memory. See Device::WrapHostMemory.
  DeviceBuffer(Context& context, size_t size, Region region, bool is_imported);
  ~DeviceBuffer() override;

  void Write(size_t offset, std::span<const std::byte> bytes) override;
  void Read(size_t offset, std::span<std::byte> bytes) override;
  void CopyFrom(Buffer& source, std::span<const BufferCopy> copies) override;
  void Fill(size_t offset, size_t size, std::span<const std::byte> pattern) override;
  std::byte* host_memory() override { return region_->host; }
  uint64_t device_address() override { return region_->address; }

 private:
  friend Location Locate(const BufferRange& range);

  // Throws unless the bytes lie within this buffer. Vulkan cannot check that, because several of
  // our buffers share one VkBuffer.
  Location At(size_t offset, size_t size) const;

  Context& context_;
  size_t size_;
  Region region_;
  bool is_imported_ = false;
};

// `range.buffer` is a DeviceBuffer.
Location Locate(const BufferRange& range);

}  // namespace refract::runtime::vulkan
