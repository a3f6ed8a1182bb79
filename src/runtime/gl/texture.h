#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "runtime/gl/buffer.h"
#include "runtime/gl/formats.h"

namespace refract::runtime::gl {

bool Supports(Context& context, const TextureDescription& description);

// A 1D texture is a 2D texture with one row, as GLSL output expects.
class DeviceTexture final : public Texture {
 public:
  DeviceTexture(Context& context, const TextureDescription& description);

  void WriteBox(const TextureBox& box, std::span<const std::byte> texels) override;
  void ReadBox(const TextureBox& box, std::span<std::byte> texels) override;

  GLuint name() const { return object_.name; }
  GLenum internal_format() const { return format_.internal; }

 private:
  void Allocate();

  Context& context_;
  Format format_;
  std::optional<DeviceBuffer> own_buffer_;
  BufferRange memory_;  // The texels of a buffer texture.
  Owned object_;
};

}  // namespace refract::runtime::gl
