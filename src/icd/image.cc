#include "icd/image.h"

#include <algorithm>
#include <utility>

#include "icd/buffer.h"
#include "icd/context.h"
#include "icd/device.h"
#include "icd/entry.h"
#include "icd/mirrored_image.h"

namespace refract::icd {
namespace {

// OpenCL calls the distance between a 1D array's layers the slice pitch, but we store those layers
// as rows.
bool HasLayersAsRows(const ImageType& type) { return type.arrayed && type.axes == 1; }

Triple CheckExtent(const ImageType& type, const cl_image_desc& wanted) {
  const runtime::Limits& limits = TheDevice()->limits();
  const size_t largest = type.name == CL_MEM_OBJECT_IMAGE1D_BUFFER ? limits.texture_size_buffer
                         : type.axes == 3                          ? limits.texture_size_3d
                                                                   : limits.texture_size_2d;
  const auto check = [](size_t length, size_t limit) {
    Require(length != 0, CL_INVALID_IMAGE_DESCRIPTOR, "a size of the image is 0");
    Require(length <= limit, CL_INVALID_IMAGE_SIZE, "a size of the image is ", length,
            ", and the device's limit is ", limit);
    return length;
  };
  const Triple lengths = {wanted.image_width, wanted.image_height, wanted.image_depth};
  Triple extent = {1, 1, 1};
  for (size_t axis = 0; axis < type.axes; ++axis) extent[axis] = check(lengths[axis], largest);
  if (type.arrayed) extent[type.axes] = check(wanted.image_array_size, limits.texture_layers);
  return extent;
}

// The buffer whose memory the image is to share, if any.
Ref<Buffer> CheckParent(const Ref<Context>& context, const cl_image_desc& wanted) {
  if (wanted.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER ||
      (wanted.image_type == CL_MEM_OBJECT_IMAGE2D && wanted.buffer != nullptr)) {
    Ref<Buffer> buffer = Lookup<Buffer>(wanted.buffer, CL_INVALID_IMAGE_DESCRIPTOR);
    Require(buffer->context() == context, CL_INVALID_CONTEXT, "the buffer is of another context");
    return buffer;
  }
  Require(wanted.buffer == nullptr, CL_INVALID_IMAGE_DESCRIPTOR,
          "this type of image cannot share another object's memory");
  return nullptr;
}

Pitches CheckPitches(const ImageType& type, size_t pixel, const Triple& extent,
                     const cl_image_desc& wanted, bool has_memory) {
  const bool has_slices = type.arrayed || type.axes == 3;
  const size_t slice = has_slices ? wanted.image_slice_pitch : 0;
  Require(has_memory || (wanted.image_row_pitch == 0 && slice == 0), CL_INVALID_IMAGE_DESCRIPTOR,
          "there is a pitch, but no memory that it describes");
  Require(wanted.image_row_pitch % pixel == 0 && slice % pixel == 0, CL_INVALID_IMAGE_DESCRIPTOR,
          "a pitch is not a whole number of pixels");
  return HostPitches(type, pixel, extent, wanted.image_row_pitch, slice,
                     CL_INVALID_IMAGE_DESCRIPTOR);
}

Ref<Image> CreateImageWithProperties(const Ref<Context>& context,
                                     const cl_mem_properties* properties, cl_mem_flags flags,
                                     const cl_image_format* name, const cl_image_desc* wanted,
                                     void* host_pointer) {
  const Device& device = *TheDevice();
  device.RequireImages();
  Require(wanted != nullptr && wanted->num_mip_levels == 0 && wanted->num_samples == 0,
          CL_INVALID_IMAGE_DESCRIPTOR, "the description is null, or has levels or samples");
  const ImageType& type = FindImageType(wanted->image_type, CL_INVALID_IMAGE_DESCRIPTOR);
  const Ref<Buffer> parent = CheckParent(context, *wanted);
  const cl_mem_flags inherited = parent ? InheritFlags(flags, *parent) : 0;
  flags = CheckFlags(flags, host_pointer);
  if (parent) flags = inherited;

  const ImageFormat& format = FindFormat(name, type, flags);
  const Triple extent = CheckExtent(type, *wanted);
  const Pitches given = CheckPitches(type, format.pixel_size, extent, *wanted,
                                     host_pointer != nullptr || parent != nullptr);
  const Pitches tight = Pitches::Tight(format.pixel_size, extent);
  const Pitches& kept = parent || (flags & CL_MEM_USE_HOST_PTR) != 0 ? given : tight;
  const size_t bytes = (parent ? given : tight).SpanOf(extent);
  Require(bytes <= (parent ? parent->range().size : device.limits().allocation_size),
          CL_INVALID_IMAGE_SIZE, "the image's ", bytes, " bytes are more than ",
          parent ? "its buffer holds" : "the device can allocate");

  const bool is_2d_over_buffer = parent && type.name == CL_MEM_OBJECT_IMAGE2D;
  // A buffer over shared virtual memory can start where the device cannot put a texture.
  const bool is_misaligned = parent && parent->range().offset % device.BufferAlignment() != 0;
  const bool is_mirrored = is_2d_over_buffer || is_misaligned || format.is_substituted();
  runtime::TextureDescription described = DescribeTexture(format, type, flags, extent);
  if (parent && !is_mirrored) described.memory = parent->range();
  const Memory::Description memory = {type.name,
                                      flags,
                                      extent,
                                      kept,
                                      kept.slice * extent[2],
                                      host_pointer,
                                      parent,
                                      0,
                                      CheckMemoryProperties(properties)};
  std::unique_ptr<runtime::Texture> texture = device.driver().CreateTexture(described);
  Ref<Image> image =
      is_mirrored
          ? std::make_shared<MirroredImage>(context, memory, type, format, std::move(texture))
          : std::make_shared<Image>(context, memory, type, format, std::move(texture));
  if (host_pointer != nullptr) {
    image->Write({{0, 0, 0}, extent}, static_cast<std::byte*>(host_pointer), given);
  }
  return image;
}

Ref<Image> CreateImage(const Ref<Context>& context, cl_mem_flags flags,
                       const cl_image_format* format, const cl_image_desc* wanted,
                       void* host_pointer) {
  return CreateImageWithProperties(context, nullptr, flags, format, wanted, host_pointer);
}

// OpenCL 1.1's calls have no image descriptor, so they report any error in it as an invalid size.
Ref<Image> CreateOldImage(const Ref<Context>& context, cl_mem_flags flags,
                          const cl_image_format* format, const cl_image_desc& wanted,
                          void* host_pointer) {
  try {
    return CreateImage(context, flags, format, &wanted, host_pointer);
  } catch (const Error& error) {
    Require(error.code() != CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE, error.what());
    throw;
  }
}

Ref<Image> CreateImage2D(const Ref<Context>& context, cl_mem_flags flags,
                         const cl_image_format* format, size_t width, size_t height, size_t row,
                         void* host_pointer) {
  return CreateOldImage(context, flags, format, {CL_MEM_OBJECT_IMAGE2D, width, height, 0, 0, row},
                        host_pointer);
}

Ref<Image> CreateImage3D(const Ref<Context>& context, cl_mem_flags flags,
                         const cl_image_format* format, size_t width, size_t height, size_t depth,
                         size_t row, size_t slice, void* host_pointer) {
  Require(depth > 1, CL_INVALID_IMAGE_SIZE, "the depth must be more than 1");
  return CreateOldImage(context, flags, format,
                        {CL_MEM_OBJECT_IMAGE3D, width, height, depth, 0, row, slice}, host_pointer);
}

Info GetImageInfo(const Ref<Image>& image, cl_image_info name) {
  const ImageType& type = image->type();
  const Triple& extent = image->description().extent;
  switch (name) {
    case CL_IMAGE_FORMAT:
      return Value<cl_image_format>(NameOfFormat(image->format()));
    case CL_IMAGE_ELEMENT_SIZE:
      return Value<size_t>(image->format().pixel_size);
    case CL_IMAGE_ROW_PITCH:
      return Value<size_t>(image->row_pitch());
    case CL_IMAGE_SLICE_PITCH:
      return Value<size_t>(image->slice_pitch());
    case CL_IMAGE_WIDTH:
      return Value<size_t>(extent[0]);
    case CL_IMAGE_HEIGHT:
      return Value<size_t>(type.axes > 1 ? extent[1] : 0);
    case CL_IMAGE_DEPTH:
      return Value<size_t>(type.axes > 2 ? extent[2] : 0);
    case CL_IMAGE_ARRAY_SIZE:
      return Value<size_t>(type.arrayed ? extent[type.axes] : 0);
    case CL_IMAGE_BUFFER:
      return HandleValue(image->description().parent);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES:
      return Value<cl_uint>(0);
    default:
      UnknownQuery(name);
  }
}

}  // namespace

Image::Image(Ref<Context> context, Description description, const ImageType& type,
             const ImageFormat& format, std::unique_ptr<runtime::Texture> texture)
    : Memory(std::move(context), std::move(description)),
      type_(type),
      format_(format),
      texture_(std::move(texture)) {}

size_t Image::row_pitch() const { return description().pitches.row; }

size_t Image::slice_pitch() const {
  if (HasLayersAsRows(type_)) return row_pitch();
  return type_.arrayed || type_.axes == 3 ? description().pitches.slice : 0;
}

void Image::Read(const Box& box, std::byte* host, const Pitches& pitches) {
  const Pitches tight = Pitches::Tight(pitches.element, box.size);
  const size_t size = tight.SpanOf(box.size);
  if (size == pitches.SpanOf(box.size)) return ReadBox(box, {host, size});
  runtime::Bytes texels(size);
  ReadBox(box, texels);
  CopyRows(RowsOf(box.size, {0, tight}, {0, pitches}), texels.data(), host);
}

void Image::Write(const Box& box, const std::byte* host, const Pitches& pitches) {
  const Pitches tight = Pitches::Tight(pitches.element, box.size);
  const size_t size = tight.SpanOf(box.size);
  if (size == pitches.SpanOf(box.size)) return WriteBox(box, {host, size});
  runtime::Bytes texels(size);
  CopyRows(RowsOf(box.size, {0, pitches}, {0, tight}), host, texels.data());
  WriteBox(box, texels);
}

void Image::ReadBox(const Box& box, std::span<std::byte> pixels) {
  texture_->ReadBox(TextureBoxOf(box), pixels);
}

void Image::WriteBox(const Box& box, std::span<const std::byte> pixels) {
  texture_->WriteBox(TextureBoxOf(box), pixels);
}

void Image::CopyToBuffer(const Box& box, runtime::Buffer& buffer, size_t offset) {
  texture_->CopyToBuffer(TextureBoxOf(box), buffer, offset);
}

void Image::CopyFromBuffer(const Box& box, runtime::Buffer& buffer, size_t offset) {
  texture_->CopyFromBuffer(TextureBoxOf(box), buffer, offset);
}

size_t Image::BytesIn(const Box& box) const {
  return Pitches::Tight(format_.pixel_size, box.size).SpanOf(box.size);
}

Pitches HostPitches(const ImageType& type, size_t pixel, const Triple& size, size_t row,
                    size_t slice, cl_int code) {
  const auto at_least = [&](size_t pitch, size_t least) {
    Require(pitch == 0 || pitch >= least, code, "a pitch of ", pitch, " is less than ", least);
    return std::max(pitch, least);
  };
  row = at_least(row, pixel * size[0]);
  if (HasLayersAsRows(type)) row = at_least(std::exchange(slice, 0), row);
  const Pitches pitches = {pixel, row, at_least(slice, SaturatingProduct(row, size[1]))};
  Require(pitches.SpanOf(size) <= PTRDIFF_MAX, code, "a pitch is larger than the host's memory");
  return pitches;
}

runtime::TextureBox TextureBoxOf(const Box& box) {
  runtime::TextureBox narrow;
  std::ranges::copy(box.origin, narrow.origin.begin());
  std::ranges::copy(box.size, narrow.size.begin());
  return narrow;
}

void AddImageCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(CreateImage);
  REFRACT_ENTRY(CreateImageWithProperties);
  REFRACT_ENTRY(CreateImage2D);
  REFRACT_ENTRY(CreateImage3D);
  REFRACT_ENTRY(GetImageInfo);
}

}  // namespace refract::icd
