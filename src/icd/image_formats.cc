#include "icd/image_formats.h"

#include <algorithm>
#include <array>

#include "icd/context.h"
#include "icd/device.h"
#include "icd/entry.h"
#include "icd/memory.h"

namespace refract::icd {
namespace {

using Dimension = TextureShape::Dimension;

constexpr auto kTypes = std::to_array<ImageType>({
    {CL_MEM_OBJECT_IMAGE1D, Dimension::k1D, 1, false},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, Dimension::k1D, 1, true},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, Dimension::kBuffer, 1, false},
    {CL_MEM_OBJECT_IMAGE2D, Dimension::k2D, 2, false},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, Dimension::k2D, 2, true},
    {CL_MEM_OBJECT_IMAGE3D, Dimension::k3D, 3, false},
});

bool IsValid(const cl_image_format& format) {
  const auto [order, type] = format;
  const bool packs_rgb = type >= CL_UNORM_SHORT_565 && type <= CL_UNORM_INT_101010;
  return order >= CL_R && order <= CL_ABGR && type >= CL_SNORM_INT8 &&
         type <= CL_UNORM_INT_101010_2 && packs_rgb == (order == CL_RGB || order == CL_RGBx);
}

bool IsSupported(const ImageFormat& format, const ImageType& type, cl_mem_flags flags) {
  const Device& device = *TheDevice();
  // Writing sRGB images is an extension of its own.
  const bool is_srgb = format.name.order == CL_sRGBA || format.name.order == CL_sBGRA;
  return device.Has(Feature::kImages) && (!is_srgb || (flags & CL_MEM_READ_ONLY) != 0) &&
         device.driver().Supports(DescribeTexture(format, type, flags, {1, 1, 1}));
}

// We list only the formats that support this use. An image can still be created in another format,
// because it may never be written. A launch that would write it is refused.
bool SuitsKernels(const ImageFormat& format, const ImageType& type, cl_mem_flags flags) {
  using enum runtime::TextureDescription::Formatless;
  const Device& device = *TheDevice();
  runtime::TextureDescription texture = DescribeTexture(format, type, flags, {1, 1, 1});
  if ((flags & CL_MEM_KERNEL_READ_AND_WRITE) != 0) {
    if (!device.has_read_write_images() || !format.KeepsWhatIsWritten()) return false;
    texture.formatless = kReadsAndWrites;
  } else if ((flags & CL_MEM_READ_ONLY) == 0) {
    texture.formatless = kWrites;
  }
  return device.driver().Supports(texture);
}

void GetSupportedImageFormats(const Ref<Context>&, cl_mem_flags flags, cl_mem_object_type name,
                              cl_uint capacity, cl_image_format* out, cl_uint* count) {
  CheckFlags(flags & ~cl_mem_flags{CL_MEM_KERNEL_READ_AND_WRITE});
  const ImageType& type = FindImageType(name, CL_INVALID_VALUE);
  std::vector<cl_image_format> formats;
  for (const ImageFormat& format : ImageFormats()) {
    if (IsSupported(format, type, flags) && SuitsKernels(format, type, flags)) {
      formats.push_back(NameOfFormat(format));
    }
  }
  DeliverList(formats, capacity, out, count);
}

}  // namespace

const ImageType& FindImageType(cl_mem_object_type name, cl_int code) {
  const auto found = std::ranges::find(kTypes, name, &ImageType::name);
  Require(found != kTypes.end(), code, "there is no image type ", name);
  return *found;
}

const ImageFormat& FindFormat(const cl_image_format* format, const ImageType& type,
                              cl_mem_flags flags) {
  Require(format != nullptr && IsValid(*format), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          "the format is null, or is none of OpenCL's");
  const runtime::OpenClFormat name = {format->image_channel_order, format->image_channel_data_type};
  for (const ImageFormat& candidate : ImageFormats()) {
    if (candidate.name == name && IsSupported(candidate, type, flags)) {
      return candidate;
    }
  }
  Fail(CL_IMAGE_FORMAT_NOT_SUPPORTED, "the device lacks the format for that type and those flags");
}

cl_image_format NameOfFormat(const ImageFormat& format) {
  return {format.name.order, format.name.type};
}

runtime::TextureDescription DescribeTexture(const ImageFormat& format, const ImageType& type,
                                            cl_mem_flags flags, const Triple& extent) {
  using Usage = runtime::TextureDescription::Usage;
  runtime::TextureDescription texture = {
      .format = format.texels,
      .usage = (flags & CL_MEM_READ_ONLY) != 0 ? Usage::kSampled : Usage::kSampledAndStorage,
      .dimension = type.dimension,
      .arrayed = type.arrayed,
      .stands_for = format.name};
  std::copy_n(extent.begin(), type.axes, texture.size.begin());
  if (type.arrayed) texture.layers = extent[type.axes];
  return texture;
}

void AddImageFormatCalls(cl_icd_dispatch& table) { REFRACT_ENTRY(GetSupportedImageFormats); }

}  // namespace refract::icd
