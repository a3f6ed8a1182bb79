#include "runtime/linear_texture.h"

namespace refract::runtime {

LinearTexture::LinearTexture(Device& device, const TextureDescription& description)
    : Texture(description), memory_(description.memory) {
  if (memory_.buffer != nullptr) return;
  own_buffer_ = device.CreateBuffer(description.SizeInBytes());
  memory_ = {own_buffer_.get(), 0, description.SizeInBytes()};
}

void LinearTexture::WriteBox(const TextureBox& box, std::span<const std::byte> texels) {
  for (const BufferCopy& row : Rows(box)) {
    memory_.buffer->Write(row.from, texels.subspan(row.to, row.size));
  }
}

void LinearTexture::ReadBox(const TextureBox& box, std::span<std::byte> texels) {
  for (const BufferCopy& row : Rows(box)) {
    memory_.buffer->Read(row.from, texels.subspan(row.to, row.size));
  }
}

std::vector<BufferCopy> LinearTexture::Rows(const TextureBox& box) const {
  const Extent whole = description().BoxOfLevel(box.level).size;
  const size_t texel_size = description().SizeInBytes(TextureBox{});
  const size_t start = memory_.offset + description().OffsetOfLevel(box.level);
  const size_t row_size = box.size[0] * texel_size;

  std::vector<BufferCopy> rows;
  size_t packed = 0;
  for (size_t z = box.origin[2]; z < box.origin[2] + box.size[2]; ++z) {
    for (size_t y = box.origin[1]; y < box.origin[1] + box.size[1]; ++y) {
      const size_t from = start + ((z * whole[1] + y) * whole[0] + box.origin[0]) * texel_size;
      if (rows.empty() || rows.back().from + rows.back().size != from)
        rows.push_back({from, packed});
      rows.back().size += row_size;
      packed += row_size;
    }
  }
  return rows;
}

}  // namespace refract::runtime
