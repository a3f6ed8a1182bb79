#pragma once

#include <volk.h>

#include <memory>

#include "runtime/linear_texture.h"
#include "runtime/texture.h"
#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

bool Supports(const Context& context, const TextureDescription& description);
// Whether the format has all of `needed`, as a texel buffer or as an image.
bool HasFormatFeatures(const Context& context, const TextureDescription& description,
                       VkFormatFeatureFlags2 needed);

// An image in device memory. It stays in the general layout, which suits every use.
class DeviceTexture final : public Texture {
 public:
  DeviceTexture(Context& context, const TextureDescription& description);
  ~DeviceTexture() override;

  void WriteBox(const TextureBox& box, std::span<const std::byte> texels) override;
  void ReadBox(const TextureBox& box, std::span<std::byte> texels) override;
  void CopyFromBuffer(const TextureBox& box, Buffer& buffer, size_t offset) override;
  void CopyToBuffer(const TextureBox& box, Buffer& buffer, size_t offset) override;

  // A shader sees only the depth of a texture that also has a stencil.
  VkImageView view() const { return objects_->view.get(); }
  VkImageView view_as_frame() const {
    return objects_->whole_view ? objects_->whole_view.get() : view();
  }

 private:
  struct Objects {
    Region memory;
    Owned<VkImage> image;
    Owned<VkImageView> view;
    Owned<VkImageView> whole_view;  // Only a texture with a depth and a stencil has this.
  };

  VkImageAspectFlags Aspects() const;
  VkImageSubresourceRange RangeOf(VkImageAspectFlags aspects) const;
  Owned<VkImageView> CreateView(VkImageAspectFlags aspects) const;
  VkBufferImageCopy CopyOf(const TextureBox& box, VkImageAspectFlags aspect,
                           const Location& texels) const;
  bool CanCopyAt(size_t offset) const;
  void Upload(const TextureBox& box, VkImageAspectFlags aspect, const Location& from);
  void Download(const TextureBox& box, VkImageAspectFlags aspect, const Location& to);
  void WriteAspect(const TextureBox& box, VkImageAspectFlags aspect,
                   std::span<const std::byte> values);
  void ReadAspect(const TextureBox& box, VkImageAspectFlags aspect, std::span<std::byte> values);

  Context& context_;
  std::shared_ptr<Objects> objects_ = std::make_shared<Objects>();
};

// A buffer seen as a row of texels.
class TexelBuffer final : public LinearTexture {
 public:
  TexelBuffer(Device& device, Context& context, const TextureDescription& description);
  ~TexelBuffer() override;

  VkBufferView view() const { return view_.get(); }

 private:
  Context& context_;
  Owned<VkBufferView> view_;
};

}  // namespace refract::runtime::vulkan
