#pragma once

#include "runtime/opencl/context.h"
#include "runtime/texture.h"

namespace refract::runtime::opencl {

class DeviceTexture final : public Texture {
 public:
  DeviceTexture(const Context& context, const TextureDescription& description);

  void Write(std::span<const std::byte> texels) override;
  void Read(std::span<std::byte> texels) override;

  cl_mem handle() const { return image_.get(); }

 private:
  const Context& context_;
  Owned<cl_mem> image_;
};

}  // namespace refract::runtime::opencl
