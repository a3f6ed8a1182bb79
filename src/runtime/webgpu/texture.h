#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "runtime/webgpu/context.h"

namespace refract::runtime::webgpu {

class DeviceTexture final : public Texture {
 public:
  // Throws Unsupported if the device has no such texture.
  DeviceTexture(const Context& context, const TextureDescription& description);

  void WriteBox(const TextureBox& box, std::span<const std::byte> texels) override;
  void ReadBox(const TextureBox& box, std::span<std::byte> texels) override;

  ViewDimension view_dimension() const;
  Owned CreateView(Aspect aspect) const;

 private:
  // Stands for one layer of one level of `whole`.
  DeviceTexture(const DeviceTexture& whole, const TextureBox& box, uint32_t layer);

  void Upload(const TextureBox& box, Aspect aspect, std::span<const std::byte> texels) const;
  void Download(const TextureBox& box, Aspect aspect, std::span<std::byte> texels) const;
  void WriteDepths(const TextureBox& box, std::span<const std::byte> depths) const;

  const Context& context_;
  std::shared_ptr<void> texture_;
  uint32_t first_level_ = 0;
  uint32_t first_layer_ = 0;
};

}  // namespace refract::runtime::webgpu
