#pragma once

#include <volk.h>

#include <map>
#include <mutex>

#include "runtime/vulkan/logical_device.h"
#include "runtime/vulkan/memory_pool.h"
#include "runtime/vulkan/stream.h"

namespace refract::runtime::vulkan {

// What buffers, textures and programs have in common.
class Context : public LogicalDevice {
 public:
  explicit Context(const DeviceRequest& request);

  Stream& stream() { return stream_; }

  // The host sees it too if DeviceInfo::shares_host_memory.
  Region AllocateOnDevice(size_t size);
  Region AllocateOnHost(size_t size) { return host_memory_.Allocate(size); }

  // It lasts as long as the context.
  VkSampler SamplerFor(const Sampler& sampler);

 private:
  MemoryPool device_memory_;
  MemoryPool host_memory_;
  std::mutex samplers_mutex_;
  std::map<Sampler, Owned<VkSampler>> samplers_;
  Stream stream_;  // Last, since it must be idle before the rest is destroyed.
};

}  // namespace refract::runtime::vulkan
