#pragma once

#include "icd/image.h"

namespace refract::icd {

// An image whose pixels lie in a buffer that its texture cannot share. That is so for a 2D image
// over a buffer, and for a format that is substituted. Commands work on the buffer. The texture is
// a copy for kernels, which a launch brings up to date and, if the kernel writes it, copies back.
class MirroredImage final : public Image {
 public:
  MirroredImage(Ref<Context> context, Description description, const ImageType& type,
                const ImageFormat& format, std::unique_ptr<runtime::Texture> texture);

  void CopyToBuffer(const Box& box, runtime::Buffer& buffer, size_t offset) override;
  void CopyFromBuffer(const Box& box, runtime::Buffer& buffer, size_t offset) override;
  void UpdateTexture() override;
  void UpdateFromTexture() override;

 private:
  void ReadBox(const Box& box, std::span<std::byte> pixels) override;
  void WriteBox(const Box& box, std::span<const std::byte> pixels) override;

  Box Whole() const { return {{0, 0, 0}, description().extent}; }
  Placement PlaceOf(const Box& box) const;
  std::unique_ptr<runtime::Buffer> BufferFor(const Box& box) const;

  std::shared_ptr<runtime::Buffer> storage_;  // The parent's, or else the image's own.
  Placement placement_;
  // With a parent this stays false, because we do not see every way in which a buffer changes.
  bool is_texture_current_ = false;
};

}  // namespace refract::icd
