#include "runtime/vulkan/context.h"

#include <array>

namespace refract::runtime::vulkan {
namespace {

constexpr VkMemoryPropertyFlags kMapped =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

Owned<VkSampler> CreateSampler(LogicalDevice& device, const Sampler& sampler) {
  // In the order of Sampler::Address.
  constexpr std::array kAddressModes = {
      VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
      VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER};
  static_assert(static_cast<int>(Sampler::Compare::kGreaterEqual) ==
                VK_COMPARE_OP_GREATER_OR_EQUAL);

  const VkSamplerAddressMode address = kAddressModes[static_cast<size_t>(sampler.address)];
  const VkFilter filter = sampler.linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  return device.Create(
      "vkCreateSampler", vkCreateSampler, vkDestroySampler,
      {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
       .magFilter = filter,
       .minFilter = filter,
       .mipmapMode = sampler.linear && sampler.normalized ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                          : VK_SAMPLER_MIPMAP_MODE_NEAREST,
       .addressModeU = address,
       .addressModeV = address,
       .addressModeW = address,
       .compareEnable = sampler.compare != Sampler::Compare::kNone,
       .compareOp = static_cast<VkCompareOp>(sampler.compare),
       .maxLod = sampler.normalized ? VK_LOD_CLAMP_NONE : 0,
       .unnormalizedCoordinates = !sampler.normalized});
}

}  // namespace

Context::Context(const DeviceRequest& request)
    : LogicalDevice(request),
      device_memory_(*this, capabilities().SharesHostMemory()
                                ? kSharedMemory
                                : VkMemoryPropertyFlags{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}),
      // The host reads memory that it does not cache very slowly.
      host_memory_(*this, capabilities().HasMemory(kMapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
                              ? kMapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                              : kMapped),
      stream_(*this) {}

Region Context::AllocateOnDevice(size_t size) {
  try {
    return device_memory_.Allocate(size);
  } catch (const OutOfMemory&) {
    stream_.Finish();  // Frees what only pending commands still hold.
    return device_memory_.Allocate(size);
  }
}

VkSampler Context::SamplerFor(const Sampler& sampler) {
  const std::lock_guard lock(samplers_mutex_);
  Owned<VkSampler>& handle = samplers_[sampler];
  if (!handle) handle = CreateSampler(*this, sampler);
  return handle.get();
}

}  // namespace refract::runtime::vulkan
