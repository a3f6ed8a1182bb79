#include "runtime/vulkan/texture.h"

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "runtime/vulkan/buffer.h"
#include "runtime/vulkan/formats.h"
#include "runtime/vulkan/samples.h"

namespace refract::runtime::vulkan {
namespace {

using Dimension = TextureShape::Dimension;
using Usage = TextureDescription::Usage;

VkImageUsageFlags UsageOf(const TextureDescription& texture) {
  const VkImageUsageFlags frame = texture.format->is_depth()
                                      ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                      : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  if (texture.samples > 1) return frame | VK_IMAGE_USAGE_SAMPLED_BIT;  // See samples.h.
  if (texture.usage == Usage::kSampled) return VK_IMAGE_USAGE_SAMPLED_BIT;
  return texture.usage == Usage::kStorage ? VK_IMAGE_USAGE_STORAGE_BIT : frame;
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
          .flags = cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0U,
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

}  // namespace

DeviceTexture::DeviceTexture(Context& context, const TextureDescription& description)
    : Texture(description), context_(context) {
  const VkImageCreateInfo info = ImageInfoOf(description);
  if (!IsSupported(context.physical_device(), info)) {
    throw Unsupported(Concat("the device has no texture of this size and use in the format ",
                             description.format->name));
  }
  image_ = context.Create("vkCreateImage", vkCreateImage, vkDestroyImage, info);
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(context.device(), image_.get(), &requirements);
  memory_ = context.Allocate(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  context.Check("vkBindImageMemory",
                vkBindImageMemory(context.device(), image_.get(), memory_.get(), 0));
  view_ = context.Create("vkCreateImageView", vkCreateImageView, vkDestroyImageView,
                         {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                          .image = image_.get(),
                          .viewType = ViewTypeOf(description),
                          .format = info.format,
                          .subresourceRange = Everything()});

  const VkImageMemoryBarrier transition = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                           .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                           .image = image_.get(),
                                           .subresourceRange = Everything()};
  context.Submit([&](VkCommandBuffer commands) {
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                         &transition);
  });
}

VkImageSubresourceRange DeviceTexture::Everything() const {
  return {.aspectMask = description().format->is_depth() ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                         : VK_IMAGE_ASPECT_COLOR_BIT,
          .levelCount = description().levels,
          .layerCount = description().layers};
}

std::vector<VkBufferImageCopy> DeviceTexture::Levels() const {
  std::vector<VkBufferImageCopy> regions;
  for (uint32_t level = 0; level < description().levels; ++level) {
    const auto [width, height, depth] = description().SizeOfLevel(level);
    regions.push_back(
        {.bufferOffset = description().OffsetOfLevel(level),
         .imageSubresource = {Everything().aspectMask, level, 0, description().layers},
         .imageExtent = {width, height, depth}});
  }
  return regions;
}

void DeviceTexture::Write(std::span<const std::byte> texels) {
  if (description().samples > 1) return WriteSamples(context_, *this, texels);
  const HostBuffer staging(context_, texels);
  const std::vector<VkBufferImageCopy> levels = Levels();
  context_.Submit([&](VkCommandBuffer commands) {
    vkCmdCopyBufferToImage(commands, staging.handle(), image_.get(), VK_IMAGE_LAYOUT_GENERAL,
                           levels.size(), levels.data());
  });
}

void DeviceTexture::Read(std::span<std::byte> texels) {
  if (description().samples > 1) return ReadSamples(context_, *this, texels);
  const HostBuffer staging(context_, texels.size());
  const std::vector<VkBufferImageCopy> levels = Levels();
  context_.Submit([&](VkCommandBuffer commands) {
    vkCmdCopyImageToBuffer(commands, image_.get(), VK_IMAGE_LAYOUT_GENERAL, staging.handle(),
                           levels.size(), levels.data());
  });
  std::ranges::copy(staging.bytes(), texels.begin());
}

Owned<VkSampler> CreateSampler(Context& context, const Sampler& sampler) {
  // In the order of Sampler::Address.
  constexpr std::array kAddressModes = {
      VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
      VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER};
  static_assert(static_cast<int>(Sampler::Compare::kGreaterEqual) ==
                VK_COMPARE_OP_GREATER_OR_EQUAL);

  const VkSamplerAddressMode address = kAddressModes[static_cast<size_t>(sampler.address)];
  const VkFilter filter = sampler.linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  return context.Create(
      "vkCreateSampler", vkCreateSampler, vkDestroySampler,
      {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
       .magFilter = filter,
       .minFilter = filter,
       .mipmapMode = sampler.linear && sampler.normalized ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                          : VK_SAMPLER_MIPMAP_MODE_NEAREST,
       .addressModeU = address,
       .addressModeV = address,
       .addressModeW = address,
       .compareEnable = sampler.compare != Sampler::Compare::kNone,
       .compareOp = static_cast<VkCompareOp>(sampler.compare),
       .maxLod = sampler.normalized ? VK_LOD_CLAMP_NONE : 0,
       .unnormalizedCoordinates = !sampler.normalized});
}

}  // namespace refract::runtime::vulkan
