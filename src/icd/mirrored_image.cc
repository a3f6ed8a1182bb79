#include "icd/mirrored_image.h"

#include <utility>

#include "icd/buffer.h"
#include "icd/device.h"

namespace refract::icd {

MirroredImage::MirroredImage(Ref<Context> context, Description description, const ImageType& type,
                             const ImageFormat& format, std::unique_ptr<runtime::Texture> texture)
    : Image(std::move(context), std::move(description), type, format, std::move(texture)) {
  const Description& image = this->description();
  if (const auto* parent = static_cast<const Buffer*>(image.parent.get())) {
    storage_ = parent->storage();
    placement_ = {parent->range().offset, image.pitches};
  } else {
    storage_ = BufferFor(Whole());
    placement_ = {0, Pitches::Tight(format.pixel_size, image.extent)};
  }
}

Placement MirroredImage::PlaceOf(const Box& box) const {
  return {placement_.offset + placement_.pitches.OffsetOf(box.origin), placement_.pitches};
}

std::unique_ptr<runtime::Buffer> MirroredImage::BufferFor(const Box& box) const {
  return TheDevice()->driver().CreateBuffer(BytesIn(box));
}

void MirroredImage::CopyToBuffer(const Box& box, runtime::Buffer& buffer, size_t offset) {
  const Placement tight = {offset, Pitches::Tight(format().pixel_size, box.size)};
  buffer.CopyFrom(*storage_, RowsOf(box.size, PlaceOf(box), tight));
}

void MirroredImage::CopyFromBuffer(const Box& box, runtime::Buffer& buffer, size_t offset) {
  const Placement tight = {offset, Pitches::Tight(format().pixel_size, box.size)};
  storage_->CopyFrom(buffer, RowsOf(box.size, tight, PlaceOf(box)));
  is_texture_current_ = false;
}

void MirroredImage::ReadBox(const Box& box, std::span<std::byte> pixels) {
  const auto buffer = BufferFor(box);
  CopyToBuffer(box, *buffer, 0);
  buffer->Read(0, pixels);
}

void MirroredImage::WriteBox(const Box& box, std::span<const std::byte> pixels) {
  const auto buffer = BufferFor(box);
  buffer->Write(0, pixels);
  CopyFromBuffer(box, *buffer, 0);
}

void MirroredImage::UpdateTexture() {
  if (is_texture_current_) return;
  if (format().is_substituted()) {
    runtime::Bytes pixels(BytesIn(Whole()));
    ReadBox(Whole(), pixels);
    texture().Write(ToTexels(format(), pixels));
  } else {
    const auto buffer = BufferFor(Whole());
    CopyToBuffer(Whole(), *buffer, 0);
    Image::CopyFromBuffer(Whole(), *buffer, 0);
  }
  is_texture_current_ = !description().parent;
}

void MirroredImage::UpdateFromTexture() {
  if (format().is_substituted()) {
    runtime::Bytes texels(texture().description().SizeInBytes());
    texture().Read(texels);
    WriteBox(Whole(), ToPixels(format(), texels));
  } else {
    const auto buffer = BufferFor(Whole());
    Image::CopyToBuffer(Whole(), *buffer, 0);
    CopyFromBuffer(Whole(), *buffer, 0);
  }
}

}  // namespace refract::icd
