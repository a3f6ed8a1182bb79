#include "pipelines.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <vector>

namespace refract::test {
namespace {

using runtime::vulkan::LogicalDevice;
using runtime::vulkan::Owned;
using Bindings = std::map<uint32_t, VkDescriptorSetLayoutBinding>;

// For a kernel that leaves it to the launch.
constexpr uint32_t kWorkgroupWidth = 64;

const EntryPoint& EntryPointOf(const Result& stage) { return stage.reflection.entry_points.at(0); }

VkDescriptorType DescriptorTypeOf(const Resource& resource) {
  const bool has_texels = resource.texture.dimension == TextureShape::Dimension::kBuffer;
  switch (resource.kind) {
    case Resource::Kind::kUniformBuffer:
      return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case Resource::Kind::kTexture:
      return has_texels ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                        : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    case Resource::Kind::kStorageTexture:
      return has_texels ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                        : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    case Resource::Kind::kSampler:
      return VK_DESCRIPTOR_TYPE_SAMPLER;
    default:
      return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  }
}

// By set.
std::vector<Bindings> DescriptorsOf(std::span<const Result> stages) {
  std::vector<Bindings> sets;
  const auto add = [&](Slot slot, VkDescriptorType type, uint32_t count) {
    if (slot.kind != Slot::Kind::kDescriptor && slot.kind != Slot::Kind::kBlock) return;
    sets.resize(std::max<size_t>(sets.size(), slot.set + 1));
    sets[slot.set][slot.index] = {slot.index, type, count, VK_SHADER_STAGE_ALL};
  };
  for (const Result& stage : stages) {
    for (const Resource& resource : EntryPointOf(stage).resources) {
      add(resource.slot, DescriptorTypeOf(resource), std::max(resource.array_size, 1U));
    }
    for (const HiddenArgument& hidden : EntryPointOf(stage).hidden_arguments) {
      add(hidden.slot, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1);
    }
  }
  return sets;
}

// A format of four lanes suits an input or output of any number.
VkFormat FormatOf(const Result& stage, const StageVariable& variable) {
  const ScalarType scalar = stage.reflection.types[variable.type].scalar;
  if (scalar == ScalarType::kI32) return VK_FORMAT_R32G32B32A32_SINT;
  return scalar == ScalarType::kU32 ? VK_FORMAT_R32G32B32A32_UINT : VK_FORMAT_R32G32B32A32_SFLOAT;
}

class PipelineBuilder {
 public:
  PipelineBuilder(LogicalDevice& device, std::span<const Result> stages);

  void BuildCompute(const Result& compute);
  void BuildGraphics(const Result& vertex, const Result* fragment);

 private:
  VkPipelineShaderStageCreateInfo Load(const Result& stage, VkShaderStageFlagBits bit);

  LogicalDevice& device_;
  std::vector<Owned<VkDescriptorSetLayout>> sets_;
  Owned<VkPipelineLayout> layout_;
  std::vector<Owned<VkShaderModule>> modules_;
};

PipelineBuilder::PipelineBuilder(LogicalDevice& device, std::span<const Result> stages)
    : device_(device) {
  std::vector<VkDescriptorSetLayout> handles;
  for (const Bindings& set : DescriptorsOf(stages)) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const auto& [index, binding] : set) bindings.push_back(binding);
    sets_.push_back(device.Create("vkCreateDescriptorSetLayout", vkCreateDescriptorSetLayout,
                                  vkDestroyDescriptorSetLayout,
                                  {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                   .bindingCount = static_cast<uint32_t>(bindings.size()),
                                   .pBindings = bindings.data()}));
    handles.push_back(sets_.back().get());
  }
  const VkPushConstantRange range = {
      VK_SHADER_STAGE_ALL, 0, device.capabilities().properties().limits.maxPushConstantsSize};
  layout_ = device.Create("vkCreatePipelineLayout", vkCreatePipelineLayout, vkDestroyPipelineLayout,
                          {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                           .setLayoutCount = static_cast<uint32_t>(handles.size()),
                           .pSetLayouts = handles.data(),
                           .pushConstantRangeCount = 1,
                           .pPushConstantRanges = &range});
}

VkPipelineShaderStageCreateInfo PipelineBuilder::Load(const Result& stage,
                                                      VkShaderStageFlagBits bit) {
  std::vector<uint32_t> words(stage.code.size() / sizeof(uint32_t));
  std::memcpy(words.data(), stage.code.data(), stage.code.size());
  modules_.push_back(device_.Create("vkCreateShaderModule", vkCreateShaderModule,
                                    vkDestroyShaderModule,
                                    {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = stage.code.size(),
                                     .pCode = words.data()}));
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = bit,
          .module = modules_.back().get(),
          .pName = EntryPointOf(stage).target_name.c_str()};
}

void PipelineBuilder::BuildCompute(const Result& compute) {
  std::vector<VkSpecializationMapEntry> width;
  for (const HiddenArgument& hidden : EntryPointOf(compute).hidden_arguments) {
    if (hidden.kind == HiddenArgument::Kind::kWorkgroupSize &&
        hidden.slot.kind == Slot::Kind::kSpecialization) {
      width.push_back({hidden.slot.index, /*offset=*/0, sizeof kWorkgroupWidth});
    }
  }
  const VkSpecializationInfo specialization = {static_cast<uint32_t>(width.size()), width.data(),
                                               sizeof kWorkgroupWidth, &kWorkgroupWidth};
  VkPipelineShaderStageCreateInfo stage = Load(compute, VK_SHADER_STAGE_COMPUTE_BIT);
  stage.pSpecializationInfo = &specialization;
  device_.CreatePipeline("vkCreateComputePipelines", vkCreateComputePipelines,
                         {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                          .stage = stage,
                          .layout = layout_.get()});
}

void PipelineBuilder::BuildGraphics(const Result& vertex, const Result* fragment) {
  std::vector stages = {Load(vertex, VK_SHADER_STAGE_VERTEX_BIT)};
  std::span<const StageVariable> outputs;
  if (fragment != nullptr) {
    stages.push_back(Load(*fragment, VK_SHADER_STAGE_FRAGMENT_BIT));
    outputs = EntryPointOf(*fragment).outputs;
  }
  const VkVertexInputBindingDescription buffer = {.stride = 4 * sizeof(uint32_t)};
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const StageVariable& input : EntryPointOf(vertex).inputs) {
    attributes.push_back({.location = input.location, .format = FormatOf(vertex, input)});
  }
  const VkPipelineVertexInputStateCreateInfo vertices = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = 1,
      .pVertexBindingDescriptions = &buffer,
      .vertexAttributeDescriptionCount = static_cast<uint32_t>(attributes.size()),
      .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkViewport whole = {.width = 1, .height = 1, .maxDepth = 1};
  const VkRect2D area = {.extent = {1, 1}};
  const VkPipelineViewportStateCreateInfo viewport = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .pViewports = &whole,
      .scissorCount = 1,
      .pScissors = &area};
  const VkPipelineRasterizationStateCreateInfo rasterization = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisampling = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_4_BIT};
  const VkPipelineDepthStencilStateCreateInfo depth = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = VK_TRUE,
      .depthWriteEnable = VK_TRUE,
      .depthCompareOp = VK_COMPARE_OP_LESS};

  // Every output has a frame, or the driver would drop the code that computes it.
  std::vector<VkFormat> formats;
  for (const StageVariable& output : outputs) {
    formats.resize(std::max<size_t>(formats.size(), output.location + 1));
    formats[output.location] = FormatOf(*fragment, output);
  }
  const VkPipelineRenderingCreateInfo frames = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = static_cast<uint32_t>(formats.size()),
      .pColorAttachmentFormats = formats.data(),
      .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT};
  constexpr VkColorComponentFlags kEveryChannel = 0xF;
  const std::vector blends(formats.size(),
                           VkPipelineColorBlendAttachmentState{.colorWriteMask = kEveryChannel});
  const VkPipelineColorBlendStateCreateInfo blending = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = static_cast<uint32_t>(blends.size()),
      .pAttachments = blends.data()};

  device_.CreatePipeline("vkCreateGraphicsPipelines", vkCreateGraphicsPipelines,
                         {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                          .pNext = &frames,
                          .stageCount = static_cast<uint32_t>(stages.size()),
                          .pStages = stages.data(),
                          .pVertexInputState = &vertices,
                          .pInputAssemblyState = &assembly,
                          .pViewportState = &viewport,
                          .pRasterizationState = &rasterization,
                          .pMultisampleState = &multisampling,
                          .pDepthStencilState = &depth,
                          .pColorBlendState = &blending,
                          .layout = layout_.get()});
}

}  // namespace

void BuildPipeline(LogicalDevice& device, std::span<const Result> stages) {
  PipelineBuilder builder(device, stages);
  if (EntryPointOf(stages[0]).stage == Stage::kCompute) return builder.BuildCompute(stages[0]);
  builder.BuildGraphics(stages[0], stages.size() > 1 ? &stages[1] : nullptr);
}

}  // namespace refract::test
