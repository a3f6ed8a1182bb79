#pragma once

#include "runtime/opencl/context.h"
#include "runtime/texture.h"

namespace refract::runtime::opencl {

bool Supports(const Context& context, const TextureDescription& description);

class DeviceTexture final : public Texture {
 public:
  DeviceTexture(const Context& context, const TextureDescription& description);

  void WriteBox(const TextureBox& box, std::span<const std::byte> texels) override;
  void ReadBox(const TextureBox& box, std::span<std::byte> texels) override;

  cl_mem handle() const { return image_.get(); }

 private:
  const Context& context_;
  Owned<cl_mem> memory_;  // This is set only for a buffer texture.
  Owned<cl_mem> image_;
};

}  // namespace refract::runtime::opencl
