#include "pipeline.h"

#include <refract/pipeline.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "shader_tree.h"

namespace {

using refract::Resource;

VkShaderStageFlagBits BitOf(refract::Stage stage) {
  return stage == refract::Stage::kVertex ? VK_SHADER_STAGE_VERTEX_BIT
                                          : VK_SHADER_STAGE_FRAGMENT_BIT;
}

VkShaderStageFlags StagesOf(const refract::LayoutEntry& entry) {
  VkShaderStageFlags stages = 0;
  for (const refract::LayoutUse& use : entry.uses) stages |= BitOf(use.stage);
  return stages;
}

VkDescriptorType TypeOf(const Resource& resource) {
  switch (resource.kind) {
    case Resource::Kind::kUniformBuffer:
      return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case Resource::Kind::kTexture:
      return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    case Resource::Kind::kStorageTexture:
      return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    case Resource::Kind::kSampler:
      return VK_DESCRIPTOR_TYPE_SAMPLER;
    default:
      return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  }
}

const Descriptor& Find(const Descriptors& descriptors, const Resource& resource) {
  const auto found = descriptors.find(resource.name);
  if (found == descriptors.end() || found->second.type != TypeOf(resource) ||
      found->second.buffer.range < resource.min_binding_size) {
    throw std::runtime_error("the renderer has nothing that suits '" + resource.name + "'\n");
  }
  return found->second;
}

// A shader module, and the values of its kept overrides.
class Shader {
 public:
  Shader(Device& device, const refract::Result& compiled)
      : entry_(compiled.reflection.entry_points.front()) {
    std::vector<uint32_t> words(compiled.code.size() / sizeof(uint32_t));
    std::memcpy(words.data(), compiled.code.data(), compiled.code.size());
    module_ = device.Make(vkCreateShaderModule, vkDestroyShaderModule,
                          {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                           .codeSize = compiled.code.size(),
                           .pCode = words.data()});
    // Every value has 4 bytes, because the device has no f16.
    for (const refract::Override& kept : compiled.reflection.overrides) {
      if (!kept.value) continue;
      const auto offset = static_cast<uint32_t>(values_.size() * sizeof kept.bits);
      constants_.push_back({kept.slot.index, offset, sizeof kept.bits});
      values_.push_back(kept.bits);
    }
    specialization_ = {static_cast<uint32_t>(constants_.size()), constants_.data(),
                       values_.size() * sizeof(uint32_t), values_.data()};
  }

  VkPipelineShaderStageCreateInfo Describe() const {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = BitOf(entry_.stage),
            .module = module_,
            .pName = entry_.target_name.c_str(),
            .pSpecializationInfo = &specialization_};
  }

 private:
  const refract::EntryPoint& entry_;
  VkShaderModule module_ = VK_NULL_HANDLE;
  std::vector<VkSpecializationMapEntry> constants_;
  std::vector<uint32_t> values_;
  VkSpecializationInfo specialization_ = {};
};

}  // namespace

Pipeline::Pipeline(Device& device, const refract::Result& vertex, const refract::Result& fragment,
                   const Descriptors& descriptors, VkRenderPass pass, VkExtent2D size) {
  MakeLayout(device, vertex, fragment, descriptors);
  const Shader shaders[] = {{device, vertex}, {device, fragment}};
  const VkPipelineShaderStageCreateInfo stages[] = {shaders[0].Describe(), shaders[1].Describe()};
  const VkPipelineVertexInputStateCreateInfo no_inputs = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo strips = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
  // WGSL's y points up, and Vulkan's points down.
  const auto height = static_cast<float>(size.height);
  const VkViewport flipped = {0, height, static_cast<float>(size.width), -height, 0, 1};
  const VkRect2D whole = {{}, size};
  const VkPipelineViewportStateCreateInfo view = {
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &flipped, 1, &whole};
  const VkPipelineRasterizationStateCreateInfo filled = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo one_sample = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineColorBlendAttachmentState all_channels = {.colorWriteMask = 0xF};
  const VkPipelineColorBlendStateCreateInfo opaque = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &all_channels};
  pipeline_ = device.MakeGraphicsPipeline({.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                           .stageCount = std::size(stages),
                                           .pStages = stages,
                                           .pVertexInputState = &no_inputs,
                                           .pInputAssemblyState = &strips,
                                           .pViewportState = &view,
                                           .pRasterizationState = &filled,
                                           .pMultisampleState = &one_sample,
                                           .pColorBlendState = &opaque,
                                           .layout = layout_,
                                           .renderPass = pass});
}

void Pipeline::MakeLayout(Device& device, const refract::Result& vertex,
                          const refract::Result& fragment, const Descriptors& descriptors) {
  const refract::PipelineStage stages[] = {{&vertex.reflection}, {&fragment.reflection}};
  const refract::PipelineLayout merged = refract::MergeStages(stages);
  Report(merged.diagnostics, merged.ok);

  std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
  for (const refract::LayoutEntry& entry : merged.entries) {
    const refract::Slot slot = entry.resource.slot;
    if (slot.kind == refract::Slot::Kind::kPushConstant) {
      push_constants_ = {StagesOf(entry), 0, entry.resource.min_binding_size};
      continue;
    }
    sets.resize(std::max<size_t>(sets.size(), slot.set + 1));
    sets[slot.set].push_back({slot.index, TypeOf(entry.resource), 1, StagesOf(entry)});
  }
  std::vector<VkDescriptorSetLayout> set_layouts;
  for (const auto& bindings : sets) {
    set_layouts.push_back(device.MakeSetLayout(bindings));
    sets_.push_back(device.MakeSet(set_layouts.back(), bindings));
  }
  layout_ = device.MakePipelineLayout(set_layouts, push_constants_);

  for (const refract::LayoutEntry& entry : merged.entries) {
    const refract::Slot slot = entry.resource.slot;
    if (slot.kind == refract::Slot::Kind::kPushConstant) continue;
    const Descriptor& descriptor = Find(descriptors, entry.resource);
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = sets_[slot.set],
                                        .dstBinding = slot.index,
                                        .descriptorCount = 1,
                                        .descriptorType = descriptor.type,
                                        .pImageInfo = &descriptor.image,
                                        .pBufferInfo = &descriptor.buffer};
    vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
  }
}

void Pipeline::Bind(VkCommandBuffer commands, const void* immediate) const {
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
  if (!sets_.empty()) {
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, sets_.size(),
                            sets_.data(), 0, nullptr);
  }
  if (push_constants_.size != 0) {
    vkCmdPushConstants(commands, layout_, push_constants_.stageFlags, 0, push_constants_.size,
                       immediate);
  }
}
