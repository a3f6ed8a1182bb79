// Reading, writing, copying and filling images.

#include <algorithm>
#include <array>

#include "icd/buffer.h"
#include "icd/device.h"
#include "icd/entry.h"
#include "icd/image.h"
#include "icd/queue.h"
#include "runtime/texel_codec.h"

namespace refract::icd {
namespace {

Pitches CheckHostBox(const Image& image, const Box& box, size_t row, size_t slice,
                     const void* host) {
  Require(host != nullptr, CL_INVALID_VALUE, "the host pointer is null");
  Require(slice == 0 || image.slice_pitch() != 0, CL_INVALID_VALUE,
          "there is a slice pitch, and the image has no slices");
  return HostPitches(image.type(), image.format().pixel_size, box.size, row, slice,
                     CL_INVALID_VALUE);
}

// Where the box's pixels start in the buffer's storage.
size_t CheckBufferBox(const Image& image, const Box& box, const Ref<Buffer>& buffer,
                      size_t offset) {
  Require(image.description().parent != buffer, CL_INVALID_MEM_OBJECT,
          "the image was made from that buffer");
  return buffer->StartOf(offset, image.BytesIn(box));
}

// `color` is four floats or four integers, by the format.
runtime::Bytes PixelOf(const ImageFormat& image_format, const void* color) {
  const runtime::TexelFormat& format = *image_format.texels;
  std::array<double, 4> channels = {};
  if (format.component() == ScalarType::kF32) {
    std::copy_n(static_cast<const cl_float*>(color), 4, channels.begin());
  } else if (format.component() == ScalarType::kI32) {
    std::copy_n(static_cast<const cl_int*>(color), 4, channels.begin());
  } else {
    std::copy_n(static_cast<const cl_uint*>(color), 4, channels.begin());
  }
  runtime::Bytes texel(format.size);
  runtime::EncodeTexel(format, channels, texel.data());
  return image_format.is_substituted() ? ToPixels(image_format, texel) : texel;
}

Command EnqueueReadImage(const Ref<Queue>& queue, const Ref<Image>& image, cl_bool blocking,
                         const size_t* origin, const size_t* region, size_t row, size_t slice,
                         void* host) {
  const Box box = image->BoxOf(origin, region);
  const Pitches pitches = CheckHostBox(*image, box, row, slice, host);
  image->CheckHostMayRead();
  return {queue, CL_COMMAND_READ_IMAGE,
          [=] { image->Read(box, static_cast<std::byte*>(host), pitches); }, blocking};
}

Command EnqueueWriteImage(const Ref<Queue>& queue, const Ref<Image>& image, cl_bool blocking,
                          const size_t* origin, const size_t* region, size_t row, size_t slice,
                          const void* host) {
  const Box box = image->BoxOf(origin, region);
  const Pitches pitches = CheckHostBox(*image, box, row, slice, host);
  image->CheckHostMayWrite();
  return {queue, CL_COMMAND_WRITE_IMAGE,
          [=] { image->Write(box, static_cast<const std::byte*>(host), pitches); }, blocking};
}

Command EnqueueCopyImage(const Ref<Queue>& queue, const Ref<Image>& source,
                         const Ref<Image>& target, const size_t* source_origin,
                         const size_t* target_origin, const size_t* region) {
  Require(&source->format() == &target->format(), CL_IMAGE_FORMAT_MISMATCH,
          "the images have different formats");
  const Box from = source->BoxOf(source_origin, region);
  const Box to = target->BoxOf(target_origin, region);
  Require(source != target || !Overlap(from, to), CL_MEM_COPY_OVERLAP,
          "the source and the destination overlap");
  const auto copy = [=] {
    const auto pixels = TheDevice()->driver().CreateBuffer(source->BytesIn(from));
    source->CopyToBuffer(from, *pixels, 0);
    target->CopyFromBuffer(to, *pixels, 0);
  };
  return {queue, CL_COMMAND_COPY_IMAGE, copy};
}

Command EnqueueCopyImageToBuffer(const Ref<Queue>& queue, const Ref<Image>& image,
                                 const Ref<Buffer>& buffer, const size_t* origin,
                                 const size_t* region, size_t offset) {
  const Box box = image->BoxOf(origin, region);
  const size_t start = CheckBufferBox(*image, box, buffer, offset);
  return {queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER,
          [=] { image->CopyToBuffer(box, *buffer->storage(), start); }};
}

Command EnqueueCopyBufferToImage(const Ref<Queue>& queue, const Ref<Buffer>& buffer,
                                 const Ref<Image>& image, size_t offset, const size_t* origin,
                                 const size_t* region) {
  const Box box = image->BoxOf(origin, region);
  const size_t start = CheckBufferBox(*image, box, buffer, offset);
  return {queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE,
          [=] { image->CopyFromBuffer(box, *buffer->storage(), start); }};
}

Command EnqueueFillImage(const Ref<Queue>& queue, const Ref<Image>& image, const void* color,
                         const size_t* origin, const size_t* region) {
  Require(color != nullptr, CL_INVALID_VALUE, "the color is null");
  const Box box = image->BoxOf(origin, region);
  const auto fill = [=, pixel = PixelOf(image->format(), color)] {
    const size_t size = image->BytesIn(box);
    const auto pixels = TheDevice()->driver().CreateBuffer(size);
    pixels->Fill(0, size, pixel);
    image->CopyFromBuffer(box, *pixels, 0);
  };
  return {queue, CL_COMMAND_FILL_IMAGE, fill};
}

}  // namespace

void AddImageCommands(cl_icd_dispatch& table) {
  REFRACT_ENTRY(EnqueueReadImage);
  REFRACT_ENTRY(EnqueueWriteImage);
  REFRACT_ENTRY(EnqueueCopyImage);
  REFRACT_ENTRY(EnqueueCopyImageToBuffer);
  REFRACT_ENTRY(EnqueueCopyBufferToImage);
  REFRACT_ENTRY(EnqueueFillImage);
}

}  // namespace refract::icd
