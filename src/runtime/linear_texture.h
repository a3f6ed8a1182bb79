#pragma once

#include <memory>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime {

// A texture whose texels lie in a buffer, packed as TextureDescription says.
class LinearTexture : public Texture {
 public:
  // Creates the buffer, unless the description gives one.
  LinearTexture(Device& device, const TextureDescription& description);

  void WriteBox(const TextureBox& box, std::span<const std::byte> texels) final;
  void ReadBox(const TextureBox& box, std::span<std::byte> texels) final;

  const BufferRange& memory() const { return memory_; }

 private:
  // Returns the copies that move the box's rows out of the buffer and pack them. Adjacent rows
  // become one copy.
  std::vector<BufferCopy> Rows(const TextureBox& box) const;

  std::unique_ptr<Buffer> own_buffer_;
  BufferRange memory_;
};

}  // namespace refract::runtime
