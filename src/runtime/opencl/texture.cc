#include "runtime/opencl/texture.h"

#include <array>

#include "base/concat.h"

namespace refract::runtime::opencl {
namespace {

using Dimension = TextureShape::Dimension;
using Encoding = TexelFormat::Encoding;
using Region = std::array<size_t, 3>;

constexpr Region kOrigin = {0, 0, 0};

[[noreturn]] void LacksFormat(const TexelFormat& format) {
  throw Unsupported(Concat("the device has no images of the format ", format.name));
}

cl_channel_order OrderOf(const TexelFormat& format) {
  if (format.is_depth()) return CL_DEPTH;
  if (format.name.starts_with("bgra")) return CL_BGRA;
  if (format.name.ends_with("srgb")) return CL_sRGBA;
  if (format.channels == 1 && format.name.starts_with("rg")) LacksFormat(format);  // It is packed.
  return format.channels == 1 ? CL_R : format.channels == 2 ? CL_RG : CL_RGBA;
}

cl_channel_type ChannelTypeOf(const TexelFormat& format) {
  const uint32_t bytes = format.size / format.channels;
  switch (format.encoding) {
    case Encoding::kUnorm:
      return bytes == 1 ? CL_UNORM_INT8 : CL_UNORM_INT16;
    case Encoding::kSnorm:
      return bytes == 1 ? CL_SNORM_INT8 : CL_SNORM_INT16;
    case Encoding::kUint:
      return bytes == 1 ? CL_UNSIGNED_INT8 : bytes == 2 ? CL_UNSIGNED_INT16 : CL_UNSIGNED_INT32;
    case Encoding::kSint:
      return bytes == 1 ? CL_SIGNED_INT8 : bytes == 2 ? CL_SIGNED_INT16 : CL_SIGNED_INT32;
    case Encoding::kFloat:
      break;
  }
  return bytes == 2 ? CL_HALF_FLOAT : CL_FLOAT;
}

cl_mem_object_type TypeOf(const TextureDescription& texture) {
  if (texture.dimension == Dimension::kCube || texture.levels > 1) {
    throw Unsupported("OpenCL has no cube textures and no levels");
  }
  if (texture.dimension == Dimension::k3D) return CL_MEM_OBJECT_IMAGE3D;
  if (texture.dimension == Dimension::k1D) {
    return texture.arrayed ? CL_MEM_OBJECT_IMAGE1D_ARRAY : CL_MEM_OBJECT_IMAGE1D;
  }
  return texture.arrayed ? CL_MEM_OBJECT_IMAGE2D_ARRAY : CL_MEM_OBJECT_IMAGE2D;
}

// Layers count as the axis after the last one of a layer.
Region RegionOf(const TextureDescription& texture) {
  Region region = {texture.size[0], texture.size[1], texture.size[2]};
  if (texture.arrayed) region[texture.dimension == Dimension::k1D ? 1 : 2] = texture.layers;
  return region;
}

Owned<cl_mem> CreateImage(const Context& context, const TextureDescription& texture) {
  const cl_image_format format = {OrderOf(*texture.format), ChannelTypeOf(*texture.format)};
  const cl_image_desc shape = {.image_type = TypeOf(texture),
                               .image_width = texture.size[0],
                               .image_height = texture.size[1],
                               .image_depth = texture.size[2],
                               .image_array_size = texture.layers};
  const Api& api = context.api;
  cl_int code = CL_SUCCESS;
  cl_mem image = api.clCreateImage.unchecked(context.handle.get(), CL_MEM_READ_WRITE, &format,
                                             &shape, nullptr, &code);
  if (code == CL_IMAGE_FORMAT_NOT_SUPPORTED) LacksFormat(*texture.format);
  Check(api.clCreateImage.name, code);
  return {image, api.clReleaseMemObject.unchecked};
}

}  // namespace

DeviceTexture::DeviceTexture(const Context& context, const TextureDescription& description)
    : Texture(description), context_(context), image_(CreateImage(context, description)) {}

void DeviceTexture::Write(std::span<const std::byte> texels) {
  context_.api.clEnqueueWriteImage(context_.queue.get(), handle(), /*blocking*/ CL_TRUE,
                                   kOrigin.data(), RegionOf(description()).data(), 0, 0,
                                   texels.data(), 0, nullptr, nullptr);
}

void DeviceTexture::Read(std::span<std::byte> texels) {
  context_.api.clEnqueueReadImage(context_.queue.get(), handle(), /*blocking*/ CL_TRUE,
                                  kOrigin.data(), RegionOf(description()).data(), 0, 0,
                                  texels.data(), 0, nullptr, nullptr);
}

}  // namespace refract::runtime::opencl
