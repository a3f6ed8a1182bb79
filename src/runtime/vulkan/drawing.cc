#include "runtime/vulkan/drawing.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/concat.h"
#include "runtime/vulkan/bindings.h"
#include "runtime/vulkan/buffer.h"
#include "runtime/vulkan/formats.h"
#include "runtime/vulkan/program.h"
#include "runtime/vulkan/requirements.h"
#include "runtime/vulkan/texture.h"

namespace refract::runtime::vulkan {
namespace {

const SpirvProgram& ProgramOf(const Drawing::Shader& shader) {
  return static_cast<const SpirvProgram&>(*shader.program);
}

const EntryPoint& EntryPointOf(const Drawing::Shader& shader) {
  return ProgramOf(shader).entry_point(shader.entry_point);
}

Owned<VkShaderModule> CreateModule(const Drawing::Shader& shader) {
  return ProgramOf(shader).CreateModule(EntryPointOf(shader));
}

VkPipelineShaderStageCreateInfo StageOf(const Drawing::Shader& shader, VkShaderModule module,
                                        VkShaderStageFlagBits bit) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = bit,
          .module = module,
          .pName = EntryPointOf(shader).target_name.c_str()};
}

VkFormat FormatOf(const VertexInput& input) {
  using Formats = std::array<VkFormat, 4>;
  constexpr Formats kHalves = {VK_FORMAT_R16_SFLOAT, VK_FORMAT_R16G16_SFLOAT,
                               VK_FORMAT_R16G16B16_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT};
  constexpr Formats kFloats = {VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT,
                               VK_FORMAT_R32G32B32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT};
  constexpr Formats kSigned = {VK_FORMAT_R32_SINT, VK_FORMAT_R32G32_SINT, VK_FORMAT_R32G32B32_SINT,
                               VK_FORMAT_R32G32B32A32_SINT};
  constexpr Formats kUnsigned = {VK_FORMAT_R32_UINT, VK_FORMAT_R32G32_UINT,
                                 VK_FORMAT_R32G32B32_UINT, VK_FORMAT_R32G32B32A32_UINT};
  const Formats& formats = input.scalar == ScalarType::kF16   ? kHalves
                           : input.scalar == ScalarType::kF32 ? kFloats
                           : input.scalar == ScalarType::kI32 ? kSigned
                                                              : kUnsigned;
  return formats.at(input.lanes - 1);
}

VkPipelineColorBlendAttachmentState BlendingOf(const EntryPoint& fragment) {
  constexpr VkColorComponentFlags kEveryChannel =
      VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
      VK_COLOR_COMPONENT_A_BIT;
  const auto is_second = [](const StageVariable& output) { return output.blend_source == 1; };
  if (std::ranges::none_of(fragment.outputs, is_second)) return {.colorWriteMask = kEveryChannel};
  return {.blendEnable = VK_TRUE,
          .srcColorBlendFactor = VK_BLEND_FACTOR_SRC1_COLOR,
          .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR,
          .srcAlphaBlendFactor = VK_BLEND_FACTOR_SRC1_ALPHA,
          .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA,
          .colorWriteMask = kEveryChannel};
}

// Vulkan's limit applies to the highest location plus one, even if some locations are unused.
size_t CountLocations(const std::vector<StageVariable>& variables) {
  size_t count = 0;
  for (const StageVariable& variable : variables) {
    count = std::max(count, size_t{variable.location} + 1);
  }
  return count;
}

void RequireInputsFit(const Context& context, const Drawing& drawing) {
  const VkPhysicalDeviceLimits& limits = context.capabilities().limits();
  const EntryPoint& vertex = EntryPointOf(drawing.vertex);
  RequireAtMost(CountLocations(vertex.inputs), limits.maxVertexInputAttributes, "vertex inputs");
  RequireAtMost(drawing.inputs.size(), limits.maxVertexInputBindings, "vertex buffers");
  RequireAtMost(4 * CountLocations(vertex.outputs), limits.maxVertexOutputComponents,
                "components of vertex outputs");
  RequireAtMost(4 * CountLocations(EntryPointOf(drawing.fragment).inputs),
                limits.maxFragmentInputComponents, "components of fragment inputs");
  for (const VertexInput& input : drawing.inputs) {
    VkFormatProperties format;
    vkGetPhysicalDeviceFormatProperties(context.physical_device(), FormatOf(input), &format);
    if ((format.bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) != 0) continue;
    throw Unsupported(
        Concat("the device has no vertex format for the input at location ", input.location));
  }
}

void RequireFramesFit(const Context& context, const Drawing& drawing) {
  const VkPhysicalDeviceLimits& limits = context.capabilities().limits();
  RequireAtMost(drawing.colors.size(),
                std::min(limits.maxColorAttachments, limits.maxFragmentOutputAttachments),
                "color attachments");
  const bool blends = BlendingOf(EntryPointOf(drawing.fragment)).blendEnable != VK_FALSE;
  std::vector<Texture*> frames = drawing.colors;
  frames.push_back(drawing.depth);
  for (const Texture* frame : frames) {
    if (frame == nullptr) continue;
    const TextureDescription& description = frame->description();
    RequireAtMost(description.size[0], limits.maxFramebufferWidth, "columns in a frame");
    RequireAtMost(description.size[1], limits.maxFramebufferHeight, "rows in a frame");
    if (blends && frame != drawing.depth &&
        !HasFormatFeatures(context, description, VK_FORMAT_FEATURE_2_COLOR_ATTACHMENT_BLEND_BIT)) {
      throw Unsupported(Concat("the device cannot blend the format ", description.format->name));
    }
  }
}

// A render pass that keeps what its textures hold, and the framebuffer of those textures.
class Frame {
 public:
  Frame(Context& context, const Drawing& drawing);

  VkRenderPass pass() const { return pass_.get(); }
  VkRect2D area() const { return area_; }
  VkSampleCountFlagBits samples() const { return samples_; }
  void Begin(VkCommandBuffer commands) const;

 private:
  VkAttachmentReference Attach(const Texture* texture);

  VkRect2D area_ = {};
  VkSampleCountFlagBits samples_ = VK_SAMPLE_COUNT_1_BIT;
  std::vector<VkAttachmentDescription> attachments_;
  std::vector<VkImageView> views_;
  Owned<VkRenderPass> pass_;
  Owned<VkFramebuffer> framebuffer_;
};

Frame::Frame(Context& context, const Drawing& drawing) {
  std::vector<VkAttachmentReference> colors;
  colors.reserve(drawing.colors.size());
  for (const Texture* color : drawing.colors) colors.push_back(Attach(color));
  const VkAttachmentReference depth = Attach(drawing.depth);
  const VkSubpassDescription subpass = {
      .colorAttachmentCount = static_cast<uint32_t>(colors.size()),
      .pColorAttachments = colors.data(),
      .pDepthStencilAttachment = &depth};
  const auto count = static_cast<uint32_t>(views_.size());
  pass_ = context.Create("vkCreateRenderPass", vkCreateRenderPass, vkDestroyRenderPass,
                         {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                          .attachmentCount = count,
                          .pAttachments = attachments_.data(),
                          .subpassCount = 1,
                          .pSubpasses = &subpass});
  framebuffer_ = context.Create("vkCreateFramebuffer", vkCreateFramebuffer, vkDestroyFramebuffer,
                                {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                 .renderPass = pass(),
                                 .attachmentCount = count,
                                 .pAttachments = views_.data(),
                                 .width = area_.extent.width,
                                 .height = area_.extent.height,
                                 .layers = 1});
}

VkAttachmentReference Frame::Attach(const Texture* texture) {
  if (texture == nullptr) return {VK_ATTACHMENT_UNUSED};
  area_.extent = {texture->description().size[0], texture->description().size[1]};
  samples_ = static_cast<VkSampleCountFlagBits>(texture->description().samples);
  attachments_.push_back({.format = vulkan::FormatOf(texture->description()),
                          .samples = samples_,
                          .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                          .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                          .finalLayout = VK_IMAGE_LAYOUT_GENERAL});
  views_.push_back(static_cast<const DeviceTexture*>(texture)->view());
  return {static_cast<uint32_t>(views_.size() - 1), VK_IMAGE_LAYOUT_GENERAL};
}

void Frame::Begin(VkCommandBuffer commands) const {
  const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      .renderPass = pass(),
                                      .framebuffer = framebuffer_.get(),
                                      .renderArea = area_};
  vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
}

Owned<VkPipeline> CreatePipeline(Context& context, const Drawing& drawing, const Frame& frame,
                                 VkPipelineLayout layout) {
  const Owned<VkShaderModule> vertex = CreateModule(drawing.vertex);
  const Owned<VkShaderModule> fragment = CreateModule(drawing.fragment);
  const std::array stages = {
      StageOf(drawing.vertex, vertex.get(), VK_SHADER_STAGE_VERTEX_BIT),
      StageOf(drawing.fragment, fragment.get(), VK_SHADER_STAGE_FRAGMENT_BIT)};
  std::vector<VkVertexInputBindingDescription> buffers;
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const VertexInput& input : drawing.inputs) {
    const auto binding = static_cast<uint32_t>(buffers.size());
    buffers.push_back({binding, input.stride, VK_VERTEX_INPUT_RATE_VERTEX});
    attributes.push_back({input.location, binding, FormatOf(input), /*offset=*/0});
  }
  const VkPipelineVertexInputStateCreateInfo vertices = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = static_cast<uint32_t>(buffers.size()),
      .pVertexBindingDescriptions = buffers.data(),
      .vertexAttributeDescriptionCount = static_cast<uint32_t>(attributes.size()),
      .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = drawing.state.topology == Topology::kPoints
                      ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST
                      : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};

  // The viewport is flipped, because WebGPU's y points up and Vulkan's points down.
  const VkRect2D area = frame.area();
  const auto height = static_cast<float>(area.extent.height);
  const VkViewport flipped = {.y = height,
                              .width = static_cast<float>(area.extent.width),
                              .height = -height,
                              .maxDepth = 1};
  const VkPipelineViewportStateCreateInfo viewport = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .pViewports = &flipped,
      .scissorCount = 1,
      .pScissors = &area};
  const VkPipelineRasterizationStateCreateInfo rasterization = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisampling = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = frame.samples()};
  const VkPipelineDepthStencilStateCreateInfo depth = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = VK_TRUE,
      .depthWriteEnable = VK_TRUE,
      .depthCompareOp = drawing.state.depth.compare == Comparison::kLess ? VK_COMPARE_OP_LESS
                                                                         : VK_COMPARE_OP_ALWAYS};
  const std::vector blends(drawing.colors.size(), BlendingOf(EntryPointOf(drawing.fragment)));
  const VkPipelineColorBlendStateCreateInfo blending = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = static_cast<uint32_t>(blends.size()),
      .pAttachments = blends.data()};

  return context.CreatePipeline("vkCreateGraphicsPipelines", vkCreateGraphicsPipelines,
                                {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                 .stageCount = stages.size(),
                                 .pStages = stages.data(),
                                 .pVertexInputState = &vertices,
                                 .pInputAssemblyState = &assembly,
                                 .pViewportState = &viewport,
                                 .pRasterizationState = &rasterization,
                                 .pMultisampleState = &multisampling,
                                 .pDepthStencilState = &depth,
                                 .pColorBlendState = &blending,
                                 .layout = layout,
                                 .renderPass = frame.pass()});
}

}  // namespace

void Draw(Context& context, const Drawing& drawing) {
  if (!context.info().can_draw) throw Unsupported("the device cannot draw");
  RequireInputsFit(context, drawing);
  RequireFramesFit(context, drawing);
  Bindings bindings(context, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
  for (const Drawing::Shader* shader : {&drawing.vertex, &drawing.fragment}) {
    bindings.Add(EntryPointOf(*shader), {.arguments = shader->arguments});
  }
  const Layout layout = bindings.CreateLayout();
  const Frame frame(context, drawing);
  const Owned<VkPipeline> pipeline = CreatePipeline(context, drawing, frame, layout.pipeline.get());

  // Start a new batch, because the barriers within a batch do not cover drawing.
  context.stream().Submit();
  context.stream().Record([&](Batch& batch) {
    VkCommandBuffer commands = batch.commands();
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.get());
    bindings.Record(batch, layout, VK_PIPELINE_BIND_POINT_GRAPHICS);
    for (uint32_t binding = 0; binding < drawing.inputs.size(); ++binding) {
      const Location values = Locate(drawing.inputs[binding].values);
      vkCmdBindVertexBuffers(commands, binding, 1, &values.buffer, &values.offset);
    }
    // We begin the pass after everything that can throw, so that it is never left open.
    frame.Begin(commands);
    vkCmdDraw(commands, drawing.vertex_count, drawing.instance_count, 0, 0);
    vkCmdEndRenderPass(commands);
  });
  // We must wait, because the frame and the pipeline are about to be destroyed.
  context.stream().Finish();
  bindings.RequireWholeLoops();
}

}  // namespace refract::runtime::vulkan
