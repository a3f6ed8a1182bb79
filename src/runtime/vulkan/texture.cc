#include "runtime/vulkan/texture.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "base/concat.h"
#include "runtime/depth_stencil.h"
#include "runtime/vulkan/buffer.h"
#include "runtime/vulkan/formats.h"
#include "runtime/vulkan/samples.h"
#include "runtime/vulkan/transfer.h"

namespace refract::runtime::vulkan {
namespace {

using Dimension = TextureShape::Dimension;
using Formatless = TextureDescription::Formatless;
using Usage = TextureDescription::Usage;

VkImageUsageFlags UsageOf(const TextureDescription& texture) {
  const VkImageUsageFlags frame = texture.format->is_color()
                                      ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                      : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  if (texture.samples > 1) return frame | VK_IMAGE_USAGE_SAMPLED_BIT;  // See samples.h.
  if (texture.usage == Usage::kSampledAndStorage) {
    return VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT;
  }
  if (texture.usage == Usage::kSampled) return VK_IMAGE_USAGE_SAMPLED_BIT;
  return texture.usage == Usage::kStorage ? VkImageUsageFlags{VK_IMAGE_USAGE_STORAGE_BIT} : frame;
}

VkImageViewType ViewTypeOf(const TextureDescription& texture) {
  if (texture.dimension == Dimension::k3D) return VK_IMAGE_VIEW_TYPE_3D;
  if (texture.dimension == Dimension::k1D) {
    return texture.arrayed ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
  }
  if (texture.dimension == Dimension::kCube) {
    return texture.arrayed ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
  }
  return texture.arrayed ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
}

VkImageCreateInfo ImageInfoOf(const TextureDescription& texture) {
  const bool cube = texture.dimension == Dimension::kCube;
  return {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
          .flags = cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0U,
          .imageType = texture.dimension == Dimension::k1D   ? VK_IMAGE_TYPE_1D
                       : texture.dimension == Dimension::k3D ? VK_IMAGE_TYPE_3D
                                                             : VK_IMAGE_TYPE_2D,
          .format = FormatOf(texture),
          .extent = {texture.size[0], texture.size[1], texture.size[2]},
          .mipLevels = texture.levels,
          .arrayLayers = texture.layers,
          .samples = static_cast<VkSampleCountFlagBits>(texture.samples),
          .usage =
              UsageOf(texture) | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
}

bool IsSupported(VkPhysicalDevice device, const VkImageCreateInfo& info) {
  VkImageFormatProperties limits;
  return vkGetPhysicalDeviceImageFormatProperties(device, info.format, info.imageType, info.tiling,
                                                  info.usage, info.flags, &limits) == VK_SUCCESS &&
         info.extent.width <= limits.maxExtent.width &&
         info.extent.height <= limits.maxExtent.height &&
         info.extent.depth <= limits.maxExtent.depth && info.mipLevels <= limits.maxMipLevels &&
         info.arrayLayers <= limits.maxArrayLayers && (info.samples & limits.sampleCounts) != 0;
}

bool SupportsTexelBuffer(const Context& context, const TextureDescription& texture) {
  VkFormatFeatureFlags2 needed = 0;
  if (texture.usage != Usage::kStorage) needed |= VK_FORMAT_FEATURE_2_UNIFORM_TEXEL_BUFFER_BIT;
  if (texture.usage != Usage::kSampled) needed |= VK_FORMAT_FEATURE_2_STORAGE_TEXEL_BUFFER_BIT;
  return HasFormatFeatures(context, texture, needed) &&
         texture.size[0] <= context.capabilities().limits().maxTexelBufferElements;
}

bool SupportsImage(const Context& context, const TextureDescription& texture) {
  const auto lacks = [&](const char* name) { return !context.capabilities().HasFeature(name); };
  if (texture.arrayed && texture.dimension == Dimension::kCube && lacks("imageCubeArray")) {
    return false;
  }
  if (texture.layers > 1 && texture.samples > 1 && lacks("multisampleArrayImage")) return false;
  return IsSupported(context.physical_device(), ImageInfoOf(texture));
}

bool SupportsFormatlessAccess(const Context& context, const TextureDescription& texture) {
  if (texture.formatless == Formatless::kNothing) return true;
  const bool reads = texture.formatless == Formatless::kReadsAndWrites;
  const Capabilities& device = context.capabilities();
  if (!device.has_format_flags2()) {
    return device.HasFeature("shaderStorageImageWriteWithoutFormat") &&
           (!reads || device.HasFeature("shaderStorageImageReadWithoutFormat"));
  }
  return HasFormatFeatures(context, texture,
                           VK_FORMAT_FEATURE_2_STORAGE_WRITE_WITHOUT_FORMAT_BIT |
                               (reads ? VK_FORMAT_FEATURE_2_STORAGE_READ_WITHOUT_FORMAT_BIT : 0));
}

// Returns its argument.
TextureDescription RequireSupport(const Context& context, const TextureDescription& texture) {
  if (Supports(context, texture)) return texture;
  throw Unsupported(Concat("the device has no texture of this size and use in the format ",
                           texture.format->name));
}

}  // namespace

bool HasFormatFeatures(const Context& context, const TextureDescription& description,
                       VkFormatFeatureFlags2 needed) {
  VkFormatProperties3 wide = {.sType = VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3};
  VkFormatProperties2 narrow = {
      .sType = VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_2,
      .pNext = context.capabilities().has_format_flags2() ? &wide : nullptr};
  vkGetPhysicalDeviceFormatProperties2(context.physical_device(), FormatOf(description), &narrow);
  const VkFormatFeatureFlags2 features =
      description.dimension == Dimension::kBuffer
          ? wide.bufferFeatures | narrow.formatProperties.bufferFeatures
          : wide.optimalTilingFeatures | narrow.formatProperties.optimalTilingFeatures;
  return (features & needed) == needed;
}

bool Supports(const Context& context, const TextureDescription& description) {
  context.RequireDriver();
  return (description.dimension == Dimension::kBuffer ? SupportsTexelBuffer(context, description)
                                                      : SupportsImage(context, description)) &&
         SupportsFormatlessAccess(context, description);
}

DeviceTexture::DeviceTexture(Context& context, const TextureDescription& description)
    : Texture(RequireSupport(context, description)), context_(context) {
  auto& [memory, image, view, whole_view] = *objects_;
  image = context.Create("vkCreateImage", vkCreateImage, vkDestroyImage, ImageInfoOf(description));
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(context.device(), image.get(), &requirements);
  memory = context.AllocateForImage(requirements);
  context.Check("vkBindImageMemory",
                vkBindImageMemory(context.device(), image.get(), memory->memory, memory->offset));
  const bool has_both = description.format->has_depth_and_stencil();
  view = CreateView(has_both ? VkImageAspectFlags{VK_IMAGE_ASPECT_DEPTH_BIT} : Aspects());
  if (has_both) whole_view = CreateView(Aspects());

  const VkImageMemoryBarrier transition = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                           .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                           .image = image.get(),
                                           .subresourceRange = RangeOf(Aspects())};
  context.stream().Record([&](Batch& batch) {
    vkCmdPipelineBarrier(batch.commands(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                         &transition);
  });
}

DeviceTexture::~DeviceTexture() { context_.stream().Keep(std::move(objects_)); }

VkImageAspectFlags DeviceTexture::Aspects() const {
  const TexelFormat& format = *description().format;
  VkImageAspectFlags aspects = 0;
  if (format.is_color()) aspects |= VK_IMAGE_ASPECT_COLOR_BIT;
  if (format.is_depth()) aspects |= VK_IMAGE_ASPECT_DEPTH_BIT;
  if (format.has_stencil()) aspects |= VK_IMAGE_ASPECT_STENCIL_BIT;
  return aspects;
}

VkImageSubresourceRange DeviceTexture::RangeOf(VkImageAspectFlags aspects) const {
  return {.aspectMask = aspects,
          .levelCount = description().levels,
          .layerCount = description().layers};
}

Owned<VkImageView> DeviceTexture::CreateView(VkImageAspectFlags aspects) const {
  return context_.Create("vkCreateImageView", vkCreateImageView, vkDestroyImageView,
                         {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                          .image = objects_->image.get(),
                          .viewType = ViewTypeOf(description()),
                          .format = FormatOf(description()),
                          .subresourceRange = RangeOf(aspects)});
}

VkBufferImageCopy DeviceTexture::CopyOf(const TextureBox& box, VkImageAspectFlags aspect,
                                        const Location& texels) const {
  auto [origin, size, level] = box;
  VkImageSubresourceLayers layers = {aspect, level, 0, 1};
  if (const std::optional<size_t> axis = description().LayerAxis()) {
    layers.baseArrayLayer = std::exchange(origin[*axis], 0);
    layers.layerCount = std::exchange(size[*axis], 1);
  }
  return {.bufferOffset = texels.offset,
          .imageSubresource = layers,
          .imageOffset = std::bit_cast<VkOffset3D>(origin),
          .imageExtent = std::bit_cast<VkExtent3D>(size)};
}

void DeviceTexture::Upload(const TextureBox& box, VkImageAspectFlags aspect, const Location& from) {
  const VkBufferImageCopy copy = CopyOf(box, aspect, from);
  context_.stream().Record([&](Batch& batch) {
    vkCmdCopyBufferToImage(batch.commands(), from.buffer, objects_->image.get(),
                           VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
  });
}

void DeviceTexture::Download(const TextureBox& box, VkImageAspectFlags aspect, const Location& to) {
  const VkBufferImageCopy copy = CopyOf(box, aspect, to);
  context_.stream().Record([&](Batch& batch) {
    vkCmdCopyImageToBuffer(batch.commands(), objects_->image.get(), VK_IMAGE_LAYOUT_GENERAL,
                           to.buffer, 1, &copy);
  });
}

void DeviceTexture::WriteAspect(const TextureBox& box, VkImageAspectFlags aspect,
                                std::span<const std::byte> values) {
  const Region staged = StageBytes(context_, values);
  Upload(box, aspect, *staged);
  context_.stream().Keep(staged);
  context_.stream().Submit();
}

void DeviceTexture::ReadAspect(const TextureBox& box, VkImageAspectFlags aspect,
                               std::span<std::byte> values) {
  const Region staged = context_.AllocateOnHost(values.size());
  Download(box, aspect, *staged);
  context_.stream().Finish();
  std::copy_n(staged->host, values.size(), values.begin());
}

void DeviceTexture::WriteBox(const TextureBox& box, std::span<const std::byte> texels) {
  if (description().samples > 1) return WriteSamples(context_, *this, texels);
  if (!description().format->has_depth_and_stencil()) return WriteAspect(box, Aspects(), texels);
  const auto planes = DepthStencilPlanes::Split(texels);
  WriteAspect(box, VK_IMAGE_ASPECT_DEPTH_BIT, planes.depths);
  WriteAspect(box, VK_IMAGE_ASPECT_STENCIL_BIT, planes.stencils);
}

void DeviceTexture::ReadBox(const TextureBox& box, std::span<std::byte> texels) {
  if (description().samples > 1) return ReadSamples(context_, *this, texels);
  if (!description().format->has_depth_and_stencil()) return ReadAspect(box, Aspects(), texels);
  DepthStencilPlanes planes(texels.size());
  ReadAspect(box, VK_IMAGE_ASPECT_DEPTH_BIT, planes.depths);
  ReadAspect(box, VK_IMAGE_ASPECT_STENCIL_BIT, planes.stencils);
  planes.Join(texels);
}

// Vulkan copies one aspect at a time, and needs the buffer offset to be a multiple of both the
// texel's size and 4.
bool DeviceTexture::CanCopyAt(size_t offset) const {
  const TexelFormat& format = *description().format;
  return !format.has_depth_and_stencil() &&
         offset % std::max<size_t>(format.size, sizeof(uint32_t)) == 0;
}

void DeviceTexture::CopyFromBuffer(const TextureBox& box, Buffer& buffer, size_t offset) {
  if (!CanCopyAt(offset)) return Texture::CopyFromBuffer(box, buffer, offset);
  Upload(box, Aspects(), Locate({&buffer, offset, description().SizeInBytes(box)}));
}

void DeviceTexture::CopyToBuffer(const TextureBox& box, Buffer& buffer, size_t offset) {
  if (!CanCopyAt(offset)) return Texture::CopyToBuffer(box, buffer, offset);
  Download(box, Aspects(), Locate({&buffer, offset, description().SizeInBytes(box)}));
}

TexelBuffer::TexelBuffer(Device& device, Context& context, const TextureDescription& description)
    : LinearTexture(device, RequireSupport(context, description)), context_(context) {
  const Location start = Locate(memory());
  view_ = context.Create("vkCreateBufferView", vkCreateBufferView, vkDestroyBufferView,
                         {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                          .buffer = start.buffer,
                          .format = FormatOf(description),
                          .offset = start.offset,
                          .range = description.SizeInBytes()});
}

TexelBuffer::~TexelBuffer() { context_.stream().Keep(std::move(view_)); }

}  // namespace refract::runtime::vulkan
