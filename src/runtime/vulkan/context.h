#pragma once

#include <volk.h>

#include <deque>
#include <map>
#include <mutex>

#include "runtime/vulkan/logical_device.h"
#include "runtime/vulkan/memory_pool.h"
#include "runtime/vulkan/pinned_memory.h"
#include "runtime/vulkan/stream.h"

namespace refract::runtime::vulkan {

// What buffers, textures and programs have in common.
class Context : public LogicalDevice {
 public:
  explicit Context(const DeviceRequest& request);

  const DeviceInfo& info() const { return info_; }
  Stream& stream() { return stream_; }
  PinnedMemory& pinned_memory() { return pinned_memory_; }

  // The host can see this memory too if Capabilities::SharesHostMemory is true.
  Region AllocateOnDevice(size_t size);
  Region AllocateOnHost(size_t size);
  Region AllocateShadowed(size_t size);  // See Device::CreateShadowedBuffer.
  Region AllocateForImage(const VkMemoryRequirements& requirements);

  // It lasts as long as the context.
  VkSampler SamplerFor(const Sampler& sampler);

 private:
  Region AllocateFrom(MemoryPool& pool, size_t size);

  DeviceInfo info_;
  MemoryPool device_memory_;
  MemoryPool host_memory_;
  MemoryPool shadowed_memory_;
  // Images have blocks of their own, since they may not lie close to buffers. There is a pool for
  // each type of memory.
  std::deque<MemoryPool> image_memory_;
  PinnedMemory pinned_memory_;
  std::mutex samplers_mutex_;
  std::map<Sampler, Owned<VkSampler>> samplers_;
  // This is the last member, so that it waits for the device before the others are destroyed.
  Stream stream_;
};

}  // namespace refract::runtime::vulkan
