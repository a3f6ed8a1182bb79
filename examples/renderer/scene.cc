#include "scene.h"

#include <cstring>
#include <stdexcept>
#include <string>

#include "sphere.wesl.h"

namespace {

constexpr VkFormat kFormat = VK_FORMAT_R8G8B8A8_UNORM;
constexpr uint32_t kPixelBytes = 4;

struct Object {
  Sphere sphere;
  std::vector<std::string> conditions;
  double exposure;
};

std::vector<Object> Objects() {
  return {
      {{.center = {-0.5F, 0.5F}, .radius = 0.4F, .color = {1, 0.5F, 0.25F}}, {}, 1},
      {{.center = {0.5F, 0.5F}, .radius = 0.4F, .color = {1, 0.25F, 0.25F}}, {"LIT"}, 1},
      {{.center = {-0.5F, -0.5F}, .radius = 0.4F, .color = {0.25F, 1, 0.25F}}, {"CHECKERED"}, 0.5},
      {{.center = {0.5F, -0.5F}, .radius = 0.4F, .color = {0.25F, 0.5F, 1}},
       {"LIT", "CHECKERED"},
       1.5}};
}

VkBufferImageCopy Whole(uint32_t size) {
  return {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {size, size, 1}};
}

// Waits for all earlier commands, and moves the image to the general layout.
void Barrier(VkCommandBuffer commands, const Image& image, VkImageLayout from) {
  const VkImageMemoryBarrier barrier = {
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .oldLayout = from,
      .newLayout = VK_IMAGE_LAYOUT_GENERAL,
      .image = image.handle,
      .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

}  // namespace

Scene::Scene() {
  AddLight();
  AddPattern();
  MakeFrame();
}

void Scene::AddLight() {
  const Light light = {.direction = {-0.48F, 0.6F, 0.64F}, .ambient = 0.1F};
  const Buffer buffer = device_.MakeBuffer(sizeof light);
  std::memcpy(buffer.data, &light, sizeof light);
  descriptors_["light"] = {.buffer = {buffer.handle, 0, sizeof light}};
}

void Scene::AddPattern() {
  constexpr uint32_t kSide = 2;
  constexpr uint32_t kTexels[] = {0xFFFFFFFF, 0xFF666666, 0xFF666666, 0xFFFFFFFF};
  const Buffer texels = device_.MakeBuffer(sizeof kTexels);
  std::memcpy(texels.data, kTexels, sizeof kTexels);
  const Image image = device_.MakeImage(
      kFormat, kSide, kSide, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  device_.Run([&](VkCommandBuffer commands) {
    const VkBufferImageCopy copy = Whole(kSide);
    Barrier(commands, image, VK_IMAGE_LAYOUT_UNDEFINED);
    vkCmdCopyBufferToImage(commands, texels.handle, image.handle, VK_IMAGE_LAYOUT_GENERAL, 1,
                           &copy);
    Barrier(commands, image, VK_IMAGE_LAYOUT_GENERAL);
  });
  // By default a sampler takes the nearest texel, and repeats.
  VkSampler sampler = device_.Make(vkCreateSampler, vkDestroySampler,
                                   {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO});
  descriptors_["pattern"] = {.type = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                             .image = {VK_NULL_HANDLE, image.view, VK_IMAGE_LAYOUT_GENERAL}};
  descriptors_["pattern_sampler"] = {.type = VK_DESCRIPTOR_TYPE_SAMPLER, .image = {sampler}};
}

void Scene::MakeFrame() {
  frame_ = device_.MakeImage(kFormat, kSize, kSize,
                             VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
  pixels_ = device_.MakeBuffer(VkDeviceSize{kSize} * kSize * kPixelBytes);
  const VkAttachmentDescription color = {.format = kFormat,
                                         .samples = VK_SAMPLE_COUNT_1_BIT,
                                         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                         .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                         .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
  const VkAttachmentReference reference = {0, VK_IMAGE_LAYOUT_GENERAL};
  const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &reference};
  pass_ =
      device_.Make(vkCreateRenderPass, vkDestroyRenderPass,
                   {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &color, 1, &subpass});
  framebuffer_ = device_.Make(vkCreateFramebuffer, vkDestroyFramebuffer,
                              {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass_, 1,
                               &frame_.view, kSize, kSize, 1});
}

std::vector<uint8_t> Scene::Draw(const ShaderTree& shaders) {
  const Device::Scope pipelines_of_this_picture(device_);
  const std::vector<Object> objects = Objects();
  std::vector<Pipeline> pipelines;
  for (const auto& [sphere, conditions, exposure] : objects) {
    pipelines.emplace_back(device_, shaders.Compile("vertex", conditions, {}),
                           shaders.Compile("fragment", conditions, {{"exposure", exposure}}),
                           descriptors_, pass_, VkExtent2D{kSize, kSize});
    if (pipelines.back().immediate_size() > sizeof sphere)
      throw std::runtime_error("Sphere has grown, so the renderer must be built again\n");
  }

  device_.Run([&](VkCommandBuffer commands) {
    const VkClearValue black = {};
    const VkRenderPassBeginInfo begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                         nullptr,
                                         pass_,
                                         framebuffer_,
                                         {{}, {kSize, kSize}},
                                         1,
                                         &black};
    Barrier(commands, frame_, VK_IMAGE_LAYOUT_UNDEFINED);
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    for (size_t index = 0; index < objects.size(); ++index) {
      pipelines[index].Bind(commands, &objects[index].sphere);
      vkCmdDraw(commands, 4, 1, 0, 0);
    }
    vkCmdEndRenderPass(commands);
    const VkBufferImageCopy copy = Whole(kSize);
    Barrier(commands, frame_, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdCopyImageToBuffer(commands, frame_.handle, VK_IMAGE_LAYOUT_GENERAL, pixels_.handle, 1,
                           &copy);
  });
  const auto* first = static_cast<const uint8_t*>(pixels_.data);
  return {first, first + (size_t{kSize} * kSize * kPixelBytes)};
}
