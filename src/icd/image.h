#pragma once

#include <memory>

#include "icd/image_formats.h"
#include "icd/memory.h"

namespace refract::icd {

class Image : public Memory {
 public:
  static constexpr const char* kNoun = "an image";

  Image(Ref<Context> context, Description description, const ImageType& type,
        const ImageFormat& format, std::unique_ptr<runtime::Texture> texture);

  const ImageType& type() const { return type_; }
  runtime::Texture& texture() const { return *texture_; }
  const ImageFormat& format() const { return format_; }

  // The pitches as OpenCL reports them. The slice pitch is 0 if the image has neither slices nor
  // layers.
  size_t row_pitch() const;
  size_t slice_pitch() const;

  void Read(const Box& box, std::byte* host, const Pitches& pitches) override;
  void Write(const Box& box, const std::byte* host, const Pitches& pitches) override;

  // The box's pixels lie in the buffer with no gaps.
  virtual void CopyToBuffer(const Box& box, runtime::Buffer& buffer, size_t offset);
  virtual void CopyFromBuffer(const Box& box, runtime::Buffer& buffer, size_t offset);
  size_t BytesIn(const Box& box) const;

  // A launch calls the first before it uses the texture, and the second after it has written it.
  virtual void UpdateTexture() {}
  virtual void UpdateFromTexture() {}

 protected:
  // These move pixels that have no gaps between them.
  virtual void ReadBox(const Box& box, std::span<std::byte> pixels);
  virtual void WriteBox(const Box& box, std::span<const std::byte> pixels);

 private:
  const ImageType& type_;
  const ImageFormat& format_;
  std::unique_ptr<runtime::Texture> texture_;
};

// Interprets the pitches that an application gives for a box in host memory, where 0 means no gap.
// Fails with `code` if they are too small.
Pitches HostPitches(const ImageType& type, size_t pixel, const Triple& size, size_t row,
                    size_t slice, cl_int code);

runtime::TextureBox TextureBoxOf(const Box& box);

}  // namespace refract::icd
