// Builds a Vulkan pipeline and its descriptor sets from reflection alone.
#pragma once

#include <refract/compiler.h>

#include <map>
#include <string>
#include <vector>

#include "device.h"

// Something that shaders can ask for by its name. Only the member for its type is set.
struct Descriptor {
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  VkDescriptorBufferInfo buffer = {};
  VkDescriptorImageInfo image = {};
};
using Descriptors = std::map<std::string, Descriptor>;

// It draws triangle strips, with no vertex buffers. Its objects belong to the device.
class Pipeline {
 public:
  // Throws std::runtime_error if the stages do not fit each other or the descriptors.
  Pipeline(Device& device, const refract::Result& vertex, const refract::Result& fragment,
           const Descriptors& descriptors, VkRenderPass pass, VkExtent2D size);

  uint32_t immediate_size() const { return push_constants_.size; }
  // `immediate` has immediate_size() bytes.
  void Bind(VkCommandBuffer commands, const void* immediate) const;

 private:
  void MakeLayout(Device& device, const refract::Result& vertex, const refract::Result& fragment,
                  const Descriptors& descriptors);

  VkPushConstantRange push_constants_ = {};
  std::vector<VkDescriptorSet> sets_;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
};
