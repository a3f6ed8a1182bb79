#include "runtime/opencl/texture.h"

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "runtime/opencl/buffer.h"

namespace refract::runtime::opencl {
namespace {

using Dimension = TextureShape::Dimension;

std::array<size_t, 3> Widen(const Extent& extent) { return {extent[0], extent[1], extent[2]}; }

cl_mem_object_type TypeOf(const TextureDescription& texture) {
  if (texture.dimension == Dimension::kBuffer) return CL_MEM_OBJECT_IMAGE1D_BUFFER;
  if (texture.dimension == Dimension::k3D) return CL_MEM_OBJECT_IMAGE3D;
  if (texture.dimension == Dimension::k1D) {
    return texture.arrayed ? CL_MEM_OBJECT_IMAGE1D_ARRAY : CL_MEM_OBJECT_IMAGE1D;
  }
  return texture.arrayed ? CL_MEM_OBJECT_IMAGE2D_ARRAY : CL_MEM_OBJECT_IMAGE2D;
}

bool HasShape(const TextureDescription& texture) {
  return texture.dimension != Dimension::kCube && texture.levels == 1;
}

Owned<cl_mem> MemoryFor(const Context& context, const TextureDescription& texture) {
  const Api& api = context.api;
  if (texture.dimension != Dimension::kBuffer) return {nullptr, api.clReleaseMemObject.unchecked};
  if (const auto* buffer = static_cast<const DeviceBuffer*>(texture.memory.buffer)) {
    return buffer->From(texture.memory.offset, texture.memory.size);
  }
  return api.clCreateBuffer.Create(api.clReleaseMemObject, context.handle.get(), CL_MEM_READ_WRITE,
                                   texture.SizeInBytes(), nullptr);
}

Owned<cl_mem> CreateImage(const Context& context, const TextureDescription& texture,
                          cl_mem memory) {
  if (!HasShape(texture)) throw Unsupported("OpenCL has no cube textures and no levels");
  if (!Supports(context, texture)) {
    throw Unsupported(Concat("the device has no images of the format ", texture.format->name));
  }
  const auto [order, type] = *OpenClFormatOf(*texture.format);
  const cl_image_format format = {order, type};
  cl_image_desc shape = {.image_type = TypeOf(texture),
                         .image_width = texture.size[0],
                         .image_height = texture.size[1],
                         .image_depth = texture.size[2],
                         .image_array_size = texture.layers};
  shape.buffer = memory;
  return context.api.clCreateImage.Create(context.api.clReleaseMemObject, context.handle.get(),
                                          CL_MEM_READ_WRITE, &format, &shape, nullptr);
}

}  // namespace

bool Supports(const Context& context, const TextureDescription& description) {
  if (!HasShape(description)) return false;
  const auto list = [&](cl_uint room, cl_image_format* formats) {
    cl_uint count = 0;
    context.api.clGetSupportedImageFormats(context.handle.get(), CL_MEM_READ_WRITE,
                                           TypeOf(description), room, formats, &count);
    return count;
  };
  std::vector<cl_image_format> formats(list(0, nullptr));
  list(formats.size(), formats.data());
  return std::ranges::any_of(formats, [wanted = OpenClFormatOf(*description.format)](auto format) {
    return wanted == OpenClFormat{format.image_channel_order, format.image_channel_data_type};
  });
}

DeviceTexture::DeviceTexture(const Context& context, const TextureDescription& description)
    : Texture(description),
      context_(context),
      memory_(MemoryFor(context, description)),
      image_(CreateImage(context, description, memory_.get())) {}

void DeviceTexture::WriteBox(const TextureBox& box, std::span<const std::byte> texels) {
  context_.api.clEnqueueWriteImage(context_.queue.get(), handle(), /*blocking*/ CL_TRUE,
                                   Widen(box.origin).data(), Widen(box.size).data(), 0, 0,
                                   texels.data(), 0, nullptr, nullptr);
}

void DeviceTexture::ReadBox(const TextureBox& box, std::span<std::byte> texels) {
  context_.api.clEnqueueReadImage(context_.queue.get(), handle(), /*blocking*/ CL_TRUE,
                                  Widen(box.origin).data(), Widen(box.size).data(), 0, 0,
                                  texels.data(), 0, nullptr, nullptr);
}

}  // namespace refract::runtime::opencl
