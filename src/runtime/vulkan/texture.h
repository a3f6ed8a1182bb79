#pragma once

#include <volk.h>

#include <vector>

#include "runtime/texture.h"
#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

// An image in device memory. It stays in the general layout, which suits every use.
class DeviceTexture final : public Texture {
 public:
  DeviceTexture(Context& context, const TextureDescription& description);

  void Write(std::span<const std::byte> texels) override;
  void Read(std::span<std::byte> texels) override;

  VkImageView view() const { return view_.get(); }

 private:
  VkImageSubresourceRange Everything() const;
  std::vector<VkBufferImageCopy> Levels() const;

  Context& context_;
  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> image_;
  Owned<VkImageView> view_;
};

Owned<VkSampler> CreateSampler(Context& context, const Sampler& sampler);

}  // namespace refract::runtime::vulkan
