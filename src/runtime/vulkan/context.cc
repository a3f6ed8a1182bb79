#include "runtime/vulkan/context.h"

#include <algorithm>
#include <array>

#include "base/concat.h"

namespace refract::runtime::vulkan {
namespace {

constexpr VkMemoryPropertyFlags kMapped =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

// How many empty blocks a pool keeps. A long transfer has several blocks of the host's in flight.
constexpr size_t kSpareBlocks = 1;
constexpr size_t kSpareHostBlocks = 5;

// A GPU's driver takes milliseconds to allocate or free a large buffer, and libraries make such
// buffers anew in each call. Other processes need the memory too, so we keep only a small part.
size_t SpareBytes(const DeviceInfo& device) {
  return device.is_cpu ? 0 : std::min(device.memory_size / 16, size_t{2} << 30);
}

VkMemoryPropertyFlags MemoryForDevice(const Capabilities& capabilities) {
  if (capabilities.SharesHostMemory()) return kSharedMemory;
  return VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
}

// The host reads memory that it does not cache very slowly.
VkMemoryPropertyFlags MemoryForHost(const Capabilities& capabilities) {
  constexpr VkMemoryPropertyFlags kCached = kMapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  return capabilities.HasMemory(kCached) ? kCached : kMapped;
}

MemoryPool::BlockMaker BufferBlocks(LogicalDevice& device, VkMemoryPropertyFlags properties) {
  return [&device, properties](size_t size) { return AllocateBuffer(device, size, properties); };
}

MemoryPool::BlockMaker ShadowedBlocks(LogicalDevice& device) {
  return [&device](size_t size) {
    return AllocateShadowedBuffer(device, size, MemoryForDevice(device.capabilities()));
  };
}

Owned<VkSampler> CreateSampler(LogicalDevice& device, const Sampler& sampler) {
  if (sampler.compare != Sampler::Compare::kNone &&
      !device.capabilities().HasFeature("mutableComparisonSamplers")) {
    throw Unsupported("the device lacks mutableComparisonSamplers");
  }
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
      info_(capabilities().Describe()),
      device_memory_(BufferBlocks(*this, MemoryForDevice(capabilities())), kSpareBlocks,
                     SpareBytes(info_)),
      host_memory_(BufferBlocks(*this, MemoryForHost(capabilities())), kSpareHostBlocks),
      shadowed_memory_(ShadowedBlocks(*this), kSpareBlocks),
      stream_(*this) {
  for (uint32_t type = 0; type < VK_MAX_MEMORY_TYPES; ++type) {
    image_memory_.emplace_back(
        [this, type](size_t size) { return AllocateImageMemory(*this, size, type); }, kSpareBlocks,
        SpareBytes(info_));
  }
}

Region Context::AllocateFrom(MemoryPool& pool, size_t size) {
  RequireDriver();
  if (size > info_.limits.allocation_size) {
    throw OutOfMemory(Concat(size, " bytes are more than the device's largest allocation, of ",
                             info_.limits.allocation_size));
  }
  try {
    return pool.Allocate(size);
  } catch (const OutOfMemory&) {
    stream_.Finish();  // Frees what only pending commands still hold.
    device_memory_.FreeSpareBlocks();
    host_memory_.FreeSpareBlocks();
    shadowed_memory_.FreeSpareBlocks();
    for (MemoryPool& images : image_memory_) images.FreeSpareBlocks();
    return pool.Allocate(size);
  }
}

Region Context::AllocateOnDevice(size_t size) { return AllocateFrom(device_memory_, size); }

Region Context::AllocateOnHost(size_t size) { return AllocateFrom(host_memory_, size); }

Region Context::AllocateShadowed(size_t size) { return AllocateFrom(shadowed_memory_, size); }

Region Context::AllocateForImage(const VkMemoryRequirements& requirements) {
  const uint32_t type =
      ChooseMemoryType(*this, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, requirements.memoryTypeBits);
  return AllocateFrom(image_memory_[type], std::max(requirements.size, requirements.alignment));
}

VkSampler Context::SamplerFor(const Sampler& sampler) {
  const std::lock_guard lock(samplers_mutex_);
  Owned<VkSampler>& handle = samplers_[sampler];
  if (!handle) handle = CreateSampler(*this, sampler);
  return handle.get();
}

}  // namespace refract::runtime::vulkan
